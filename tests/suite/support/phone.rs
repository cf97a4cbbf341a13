//! A player's phone with scripts off: it speaks HTTP to a real server on loopback, and sends the
//! forms that its page has. The benchmark uses it too.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

/// A test that waits this long for the server has failed.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Phone {
    pub link: String,
    agent: ureq::Agent,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    /// One to a line, but for the date.
    pub headers: String,
    pub html: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub button: String,
    pub fields: Vec<(String, String)>,
}

/// What is between the first `start` and the `end` after it.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// What a reader sees of some HTML, with a space for each run of tags.
pub fn words(html: &str) -> String {
    let texts = html.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim()));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ").replace(" .", ".")
}

impl Phone {
    pub fn new(link: &str) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { link: link.into(), agent: config.timeout_global(Some(PATIENCE)).build().into() }
    }

    pub fn host(&self) -> &str {
        between(&self.link, "http://", "/").unwrap()
    }

    pub fn token(&self) -> &str {
        self.link.rsplit('/').next().unwrap()
    }

    fn reply(&self, mut response: ureq::http::Response<ureq::Body>) -> Reply {
        let headers = response.headers().iter().filter(|(name, _)| *name != "date");
        let headers =
            headers.map(|(name, value)| format!("{name}: {}\n", value.to_str().unwrap())).collect();
        let html = response.body_mut().read_to_string().unwrap().replace(self.token(), "TOKEN");
        Reply { status: response.status().as_u16(), headers, html }
    }

    /// `rest` follows the link.
    pub fn get(&self, rest: &str) -> Reply {
        self.reply(self.agent.get(format!("{}{rest}", self.link)).call().unwrap())
    }

    pub fn page(&self) -> Reply {
        self.get("")
    }

    /// Taps the name of one of the member's things.
    pub fn open(&self, thing: &str) -> Reply {
        self.get(&self.page().link_to(thing))
    }

    pub fn send(&self, form: &Form) -> Reply {
        let request =
            self.agent.post(&self.link).header("Origin", format!("http://{}", self.host()));
        self.reply(request.send_form(form.fields.clone()).unwrap())
    }

    /// Starts listening for changes, as the page's script does.
    pub fn listen(&self) -> Events {
        let mut stream = connect(self.host());
        write!(stream, "GET /{}/events HTTP/1.1\r\nHost: {}\r\n\r\n", self.token(), self.host())
            .unwrap();
        Events(BufReader::new(stream))
    }
}

pub fn connect(host: &str) -> TcpStream {
    let stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub struct Events(BufReader<TcpStream>);

/// Each is the page's new stamp. They end when the server ends the stream.
impl Iterator for Events {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let lines = (&mut self.0).lines().map_while(Result::ok).take_while(|line| line != "0");
        lines
            .filter_map(|line| Some(line.strip_prefix("data: ")?.to_owned()))
            .find(|data| data != "-")
    }
}

impl Reply {
    pub fn words(&self) -> String {
        words(&self.html)
    }

    pub fn stamp(&self) -> &str {
        between(&self.html, "data-stamp=\"", "\"").unwrap()
    }

    pub fn notice(&self) -> String {
        words(self.html.split_once("id=\"notice\"").unwrap().1)
    }

    /// Only the panel of the thing that is open.
    pub fn panel(&self) -> Self {
        Self {
            html: between(&self.html, "id=\"panel\"", "id=\"notice\"").unwrap().into(),
            ..self.clone()
        }
    }

    /// The links of the member's things, each with the thing's label.
    pub fn links(&self) -> Vec<(String, String)> {
        let link = |part: &str| {
            Some((
                between(part, "<bdi>", "<")?.into(),
                format!("?thing={}", part.split_once('"')?.0),
            ))
        };
        self.html.split("<a href=\"?thing=").skip(1).filter_map(link).collect()
    }

    #[track_caller]
    pub fn link_to(&self, thing: &str) -> String {
        self.links().into_iter().find(|(label, _)| label.starts_with(thing)).expect(thing).1
    }

    pub fn forms(&self) -> Vec<Form> {
        let field = |input: &str| {
            Some((
                between(input, "name=\"", "\"")?.into(),
                between(input, "value=\"", "\"")?.into(),
            ))
        };
        let form = |part: &str| {
            let html = part.split_once("</form>")?.0;
            let fields = html.split("<input type=\"hidden\"").skip(1).filter_map(field).collect();
            Some(Form { button: words(&html[html.find("<button")?..]), fields })
        };
        self.html.split("<form method=\"post\"").skip(1).filter_map(form).collect()
    }

    pub fn buttons(&self) -> Vec<String> {
        self.forms().into_iter().map(|form| form.button).collect()
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> Form {
        let form = self.forms().into_iter().find(|form| form.button == label);
        form.unwrap_or_else(|| panic!("no {label} among {:?}", self.buttons()))
    }

    /// The form in the first row that has this thing and a button.
    #[track_caller]
    pub fn row(&self, thing: &str) -> Form {
        let rows = self.html.split("<tr").filter_map(|row| Some(row.split_once("</tr>")?.0));
        let mut rows = rows.filter(|row| row.contains(&format!("<bdi>{thing}")));
        rows.find_map(|row| Self { html: row.into(), ..self.clone() }.forms().pop()).expect(thing)
    }
}

impl Form {
    /// The form with this field filled in, or forged.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(other, _)| other != name);
        self.fields.push((name.into(), value.into()));
        self
    }
}
