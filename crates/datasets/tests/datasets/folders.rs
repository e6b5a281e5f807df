use datasets::{Dataset, Home, LoadError, Loader};

use crate::{TINY_FILE, tiny};

/// Loads with this content in the user's folder, and a good copy in the cache.
fn load(content: &str) -> Result<Dataset, LoadError> {
    let [folder, cache] = [content, TINY_FILE].map(|content| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("tiny.csv"), content).unwrap();
        folder
    });
    Loader::new().folder(folder.path()).cache(cache.path()).load(&tiny(Home::Matlab("tiny")))
}

#[test]
fn columns_are_chosen_and_words_are_numbered() {
    let data = load(TINY_FILE).unwrap();
    assert_eq!((data.feature_names.join(" "), data.target_name.as_str()), ("kind size".into(), "price"));
    let last_and_second = data.subset(&[2, 1]);
    assert_eq!(last_and_second.features, [1.0, 4.0, 2.0, 2.5]);
    assert_eq!(last_and_second.targets, [35.0, 20.0]);
}

#[test]
fn another_spelling_of_the_same_numbers_passes() {
    let respelt = TINY_FILE.replace(',', ";").replace('.', ",").replace('\n', "\r\n").replace("high", "HIGH");
    assert_eq!(load(&respelt).unwrap(), load(TINY_FILE).unwrap());
}

#[test]
fn damage_is_named_with_its_place() {
    for (good, bad, message) in [
        ("2.5", "", r#"row 2, column "size": the cell is missing"#),
        ("2.5", "2.x", r#"row 2, column "size": "2.x" is not a number"#),
        ("high", "huge", r#"row 2, column "kind": "huge" is none of"#),
        ("3,low,4,35\n", "", "2 rows of 2 features instead of 3 of 2"),
        ("35", "36", "not the published ones"),
        (TINY_FILE, "1\n2\n", "too few columns"),
        (TINY_FILE, "", ""),
    ] {
        let error = load(&TINY_FILE.replace(good, bad)).unwrap_err();
        assert!(!error.is_unavailable() && error.to_string().contains("tiny.csv: "), "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}
