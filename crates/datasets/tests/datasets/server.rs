//! A web server on the loopback interface that follows a script.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

pub(crate) enum Reply {
    /// Sends these bytes and hangs up.
    Send(Vec<u8>),
    /// Sends these bytes, then nothing more until the client hangs up.
    Stall(Vec<u8>),
    /// Sends these bytes, then a byte now and then until the client hangs up.
    Trickle(Vec<u8>),
}

pub(crate) fn response(status: &str, declared_length: usize, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {declared_length}\r\nConnection: close\r\n\r\n");
    [head.as_bytes(), body.as_ref()].concat()
}

pub(crate) fn ok(body: impl AsRef<[u8]>) -> Reply {
    Reply::Send(response("200 OK", body.as_ref().len(), body))
}

/// Answers one request with each reply, and then stops listening. Returns the address to ask.
pub(crate) fn serve(replies: impl IntoIterator<Item = Reply> + Send + 'static) -> &'static str {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/tiny.csv", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for reply in replies {
            // A client that hangs up early is what several tests expect.
            let _ = answer(&listener.accept().unwrap().0, reply);
        }
    });
    address.leak()
}

fn answer(mut client: &TcpStream, reply: Reply) -> std::io::Result<()> {
    let mut lines = BufReader::new(client).lines().map_while(Result::ok);
    lines.find(String::is_empty);
    match reply {
        Reply::Send(bytes) => client.write_all(&bytes),
        Reply::Stall(bytes) => client.write_all(&bytes).map(|()| lines.for_each(drop)),
        Reply::Trickle(bytes) => {
            client.write_all(&bytes)?;
            loop {
                std::thread::sleep(Duration::from_millis(20));
                client.write_all(b"1")?;
            }
        }
    }
}
