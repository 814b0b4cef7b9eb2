//! A bare connection to a server, for clients that are slow or silent.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
};

use super::{Server, waiting::PATIENCE};

pub struct Socket(TcpStream);

impl Socket {
    /// Connects, and sends `text`.
    pub fn open(server: &Server, text: &str) -> Self {
        let mut socket = Self(TcpStream::connect(server.url.trim_start_matches("http://")).unwrap());
        socket.0.set_read_timeout(Some(*PATIENCE)).unwrap();
        socket.0.set_write_timeout(Some(*PATIENCE)).unwrap();
        socket.try_send(text).unwrap();
        socket
    }

    /// A connection that has had one reply, and is kept alive.
    pub fn idle(server: &Server) -> Self {
        let mut socket = Self::open(server, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
        assert!(socket.0.read(&mut [0; 1024]).unwrap() > 0);
        socket
    }

    pub fn try_send(&mut self, text: &str) -> Result<(), ErrorKind> {
        self.0.write_all(text.as_bytes()).map_err(|error| error.kind())
    }

    /// All that arrives until the server closes the connection.
    #[track_caller]
    pub fn rest(mut self) -> String {
        let mut text = String::new();
        if let Err(error) = self.0.read_to_string(&mut text) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset, "it stayed open");
        }
        text
    }
}
