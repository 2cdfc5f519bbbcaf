//! Lines survive any encoding and wrapping, and arrays any language.

use std::io::{self, Read};

use super::limits::LINE_BYTES;
use super::rectangle::table;
use super::{Lines, arrays, decode, read_all};

/// Hands over one byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let room = into.len().min(1);
        self.0.read(&mut into[..room])
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    let forms = [
        "1 é\n\n2\n".into(),
        "\u{FEFF}1 é\r\n\r\n2".into(),
        "1 é\r\r2\r".into(),
        "1 é\n\n\u{FEFF}2\u{1A}".into(),
        b"1 \xE9\r\n\r\n2\r\n".to_vec(),
        utf16("\u{FEFF}1 é\r\n\r\n2", u16::to_le_bytes),
        utf16("\u{FEFF}1 é\n\n2", u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(read_all(bytes.as_slice(), None).unwrap().0, "1 é\n\n2\n", "{bytes:?}");
        assert_eq!(Lines::open(Trickle(&bytes), None).take_until(|_| false).unwrap(), "1 é\n\n2\n", "{bytes:?}");
    }
}

#[test]
fn files_that_are_not_text_are_named() {
    for (bytes, name) in
        [(&b"\x1F\x8B\x08\0"[..], "gzip"), (b"PK\x03\x04", "zip"), (b"one stray\0 zero byte", "binary")]
    {
        assert!(read_all(bytes, None).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn numbers_hold_across_look_ahead_and_raw_blocks() {
    let mut lines = Lines::new("a\r\nb\r\nc\r\nd\r\n");
    assert_eq!(lines.peek(0), Some("a"));
    assert_eq!(lines.raw(), b"");
    lines.advance(1);
    assert_eq!(lines.raw(), b"b\r\nc\r\nd\r\n");
    lines.take_raw(6, 2);
    assert_eq!((lines.number(), lines.peek(0)), (4, Some("d")));
    assert_eq!(lines.peek(1), None);
}

#[test]
fn reading_goes_on_after_a_line_past_the_limit() {
    let long = io::repeat(b'1').take(LINE_BYTES as u64 + 1);
    let mut lines = Lines::open(b"a\n".chain(long).chain(&b"\r\nb"[..]), None);
    assert_eq!(lines.peek(1), None);
    lines.advance(1);
    let message = lines.take_fault().unwrap().to_string();
    assert!(message.contains("line 2") && message.contains("16 MiB"), "{message}");
    assert_eq!((lines.number(), lines.peek(0)), (3, Some("b")));
}

#[test]
fn endless_text_is_refused() {
    assert!(read_all(io::repeat(b'a'), None).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_stated_encoding_is_for_text_that_is_not_utf8() {
    let read = |bytes: &[u8], name| read_all(bytes, decode::named(name).unwrap());
    let russian = encoding_rs::WINDOWS_1251.encode("ворона\nсорока\nжуравль\n").0;
    let (text, doubt) = read(&russian, None).unwrap();
    assert!(text.starts_with("ворона") && doubt.unwrap().contains("windows-1251; if that is wrong, give --encoding"));
    assert_eq!(read(&russian, Some("cp1251")).unwrap(), (text.clone(), None));
    assert_eq!(read(text.as_bytes(), Some("cp1251")).unwrap().0, text);
    let polish = encoding_rs::WINDOWS_1250.encode("żółw\nłąka\ngęś\n").0;
    assert!(read(&polish, None).unwrap().1.unwrap().contains("windows-1250"));
    let wide = utf16(&text, u16::to_le_bytes);
    assert_eq!(read(&wide, Some("utf-16le")).unwrap().0, text);
    for error in [read(&wide, None), read(&russian, Some("utf-8"))] {
        assert!(error.unwrap_err().message().contains("--encoding"));
    }
}

#[test]
fn a_table_may_be_packed_delimited_or_framed() {
    for text in ["ab\ncd", "a,b\nc,d", "+---+---+\n| a | b |\n| c | d |"] {
        assert_eq!(table(text).unwrap(), [["a", "b"], ["c", "d"]], "{text}");
    }
}

#[test]
fn arrays_of_many_languages_give_the_same_rows() {
    for text in [
        r#"{"name": "x [", "board": [["1","2"],["3","4"]]}"#,
        "board = [['1', '2'],  # it's the top\n ['3', '4']]",
        "array([[1 2]\n [3 4]], dtype=int8)",
        "int grid[2][2] = {{1, 2}, // top\n {3, 4},};",
        "let grid: [[u8; 2]; 2] = [[1, 2], [3, 4]];",
        "let grid: Vec<Vec<char>> = vec![vec!['1', '2'], vec!['3', '4']];",
        "grid: List[List[str]] = [[u'1', u'2'], [u'3', u'4']]",
        "grid := [][]byte{{'1', '2'}, {'3', '4'}}",
        "char[][] grid = new char[][]{{'1', '2'}, new char[]{'3', '4'}};",
        "val grid = arrayOf(charArrayOf('1', '2'), charArrayOf('3', '4'))",
        "(('1', '2'), ('3', '4'))",
        "A = [1 2; 3 4];",
        "[1, 2]\n[3, 4]",
    ] {
        assert_eq!(table(text).unwrap(), [["1", "2"], ["3", "4"]], "{text}");
        assert_eq!(text.lines().map(arrays::depth_change).sum::<isize>(), 0, "{text}");
    }
}

#[test]
fn broken_arrays_are_errors() {
    assert!(arrays::parse("[[1, 2],\n[3, 4", 7).unwrap_err().to_string().contains("line 8"));
    assert!(arrays::parse(&"[".repeat(99), 1).unwrap_err().to_string().contains("nesting"));
    assert!(table("a = [[1, 2]]\nb = [[3, 4]]").unwrap_err().to_string().contains("line 2: a second array"));
}
