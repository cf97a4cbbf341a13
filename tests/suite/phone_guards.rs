//! What the server refuses: wrong tokens, hosts, origins and methods, and clients that are too large,
//! too slow, too many or too quick.

use std::io::{Read, Write};

use packmule::store::to_ron;

use crate::support::phone::{Phone, connect};
use crate::support::served::Hosted;
use crate::support::{ByName, assert_has, assert_lacks};

const TABLE: &str = r#"name: "The Company", creatures: [(name: "Ann", items: [(item: "gp", qty: 10), (item: "rations")]), (name: "Bo")]"#;

/// Sends these bytes, and returns all that the server says until it closes, but for the date.
fn exchange(phone: &Phone, request: &str) -> String {
    let mut stream = connect(phone.host());
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = Vec::new();
    // A server that refuses a request before its end may reset the connection after its reply.
    _ = stream.read_to_end(&mut reply);
    String::from_utf8_lossy(&reply)
        .lines()
        .filter(|line| !line.starts_with("date:"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn ask(phone: &Phone, method_and_path: &str, headers: &str) -> String {
    exchange(
        phone,
        &format!("{method_and_path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"),
    )
}

fn status(reply: &str) -> &str {
    reply.split(' ').nth(1).unwrap_or(reply)
}

#[test]
fn without_a_valid_token_every_request_gets_the_same_empty_answer() {
    let table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let (host, token) = (format!("Host: {}", ann.host()), ann.token());
    let nearly = format!("{}{}", &token[..31], if token.ends_with('0') { '1' } else { '0' });
    let nothing = ask(&ann, "GET /", &host);
    assert_eq!(status(&nothing), "404");
    ["Company", "Ann", "Packmule"].into_iter().for_each(|word| assert_lacks(&nothing, word));
    for path in [
        &nearly,
        &token[..31],
        &format!("{token}0"),
        &format!("x/{token}"),
        &format!("?{token}"),
        "favicon.ico",
    ] {
        for (method, below) in
            [("GET", ""), ("POST", ""), ("DELETE", ""), ("GET", "/events"), ("PUT", "/style.css")]
        {
            assert_eq!(ask(&ann, &format!("{method} /{path}{below}"), &host), nothing);
        }
    }
}

#[test]
fn tokens_have_128_bits_and_a_renewed_or_deleted_members_stops_working() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    assert!(ann.token().len() == 32 && u128::from_str_radix(ann.token(), 16).is_ok());
    assert!(ann.token() != bo.token() && ann.token() != Hosted::of(TABLE).phone("Ann").token());

    let eating = ann.page().row("Rations");
    let mut events = ann.listen();
    events.next().unwrap();
    table.phones.renew(table.party().id("Ann"), &table.campaign).unwrap();
    assert_eq!(
        (events.next(), ann.page().status, table.send(&ann, &eating).status),
        (None, 404, 404)
    );
    assert_eq!([&table.phone("Ann"), &bo].map(|phone| phone.page().status), [200, 200]);

    let gear = packmule::model::GearFate::Destroyed;
    table.make(|party| packmule::model::Edit::RemoveHolder {
        holder: party.id("Bo"),
        gear,
        debts: None,
    });
    assert_eq!(bo.page().status, 404);
}

#[test]
fn the_host_must_be_an_address_and_any_origin_its_own() {
    let table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let (own, path) = (ann.host(), format!("/{}", ann.token()));
    for host in [own, "localhost", "LocalHost:4717", "192.168.1.20:4717", "[::1]:4717"] {
        assert_eq!(
            status(&ask(
                &ann,
                &format!("GET {path}"),
                &format!("Host: {host}\r\nOrigin: http://{host}")
            )),
            "200"
        );
    }
    let names =
        ["table.example", "localhost.example", "127.0.0.1.example", "table.example@127.0.0.1", ""];
    let hosts = names.map(|name| format!("Host: {name}"));
    let origins =
        ["null", "http://table.example", "http://127.0.0.1:1", &format!("https://{own}"), ""];
    let origins = origins.map(|origin| format!("Host: {own}\r\nOrigin: {origin}"));
    let others = ["Accept: */*".into(), format!("Host: {own}\r\nHost: table.example")];
    for headers in hosts.iter().chain(&origins).chain(&others) {
        for method in ["GET", "POST"] {
            let reply = ask(&ann, &format!("{method} {path}"), headers);
            assert_eq!(status(&reply), "403", "{headers}");
            assert_eq!(reply, ask(&ann, &format!("{method} /"), headers));
        }
    }
}

#[test]
fn only_a_post_changes_anything() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let before = to_ron(table.party());
    let fields: Vec<_> = ann
        .page()
        .row("Rations")
        .fields
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let fields = fields.join("&");
    for (method, expected) in
        [("GET", "200"), ("HEAD", "200"), ("PUT", "405"), ("DELETE", "405"), ("PATCH", "405")]
    {
        let request = format!(
            "{method} /{}?{fields} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
            Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}\r\n\r\n{fields}",
            ann.token(),
            fields.len()
        );
        assert_eq!(status(&exchange(&ann, &request)), expected);
    }
    assert!(table.phones.answer(&mut table.campaign, &()).unwrap().is_empty());
    assert_eq!(to_ron(table.party()), before);
}

#[test]
fn every_reply_has_a_strict_policy_and_the_page_needs_nothing_that_it_forbids() {
    let table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let replies = [
        ann.open("Rations"),
        ann.get("/style.css"),
        ann.get("/live.js"),
        ann.get("/nothing"),
        ann.get("?qty=x"),
    ];
    assert_eq!(replies.each_ref().map(|reply| reply.status), [200, 200, 200, 404, 400]);
    for reply in &replies {
        for header in [
            "default-src 'none'; script-src 'self'; style-src 'self'",
            "frame-ancestors 'none'",
            "referrer-policy: same-origin",
            "no-store",
            "nosniff",
        ] {
            assert_has(&reply.headers, header);
        }
        assert_lacks(&reply.headers, "unsafe");
        for outside in ["http:", "https:", "url(", "@import", " style=\"", "<style", "innerHTML"] {
            assert_lacks(&reply.html, outside);
        }
    }
}

#[test]
fn users_text_stays_text() {
    let evil = r#"</title></bdi><script>alert(1)</script><img src=//x.example \" onload='y' &amp;\u{202e}\u{1b}[2J\ndata: x"#;
    let mut table = Hosted::of(&format!(
        r#"name: "{evil}", creatures: [(name: "Ann", items: [(item: "gp", qty: 9), (item: "rations", name: "{evil}", carry: Held(1)), (item: "backpack", name: "{evil}")]),
            (name: "{evil}")], places: [(name: "{evil}2", items: [(item: "dagger", unidentified: "{evil}")])]"#
    ));
    let ann = table.phone("Ann");
    let panel = ann.open("&lt;/title");
    let paying = || ann.page().button("Pay");
    let typed = "<script>alert(1)</script>\u{1b}[2J\n=1+1";
    let replies = [
        table.send(&ann, &panel.button("Use")),
        table.send(&ann, &ann.page().button("Want")),
        table.send(&ann, &paying().with("amount", typed)),
        table.send(&ann, &paying().with("amount", "1").with("note", typed)),
        ann.get("?thing=%3Cscript%3E"),
        panel,
    ];
    for reply in replies {
        assert!(reply.html.matches("&lt;script&gt;").count() >= 8);
        assert_eq!(reply.html.matches("<script").count(), 1);
        ["<img", "\" onload", "\u{202e}", "\u{1b}"]
            .into_iter()
            .for_each(|active| assert_lacks(&reply.html, active));
    }
    assert!(!table.party().ledger.last().unwrap().note.contains(char::is_control));
}

#[test]
fn a_malformed_or_oversized_request_is_refused_without_waiting_for_its_end() {
    let table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let post = format!(
        "POST /{} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/x-www-form-urlencoded\r\n",
        ann.token()
    );
    for (request, expected) in [
        ("\u{16}\u{3}\u{1} hello\r\n\r\n".into(), "400"),
        (format!("{post}Content-Length: many\r\n\r\n"), "400"),
        (format!("{post}Content-Length: 7\r\n\r\ndo=%ff&"), "400"),
        (format!("{post}Content-Length: 4097\r\n\r\n"), "413"),
        (format!("{post}Content-Length: 99999999999\r\n\r\n"), "413"),
        (
            format!("{post}Transfer-Encoding: chunked\r\n\r\n1400\r\n{}\r\n", "x".repeat(0x1400)),
            "413",
        ),
        (format!("{post}Cookie: {}", "x".repeat(16 * 1024)), "431"),
    ] {
        assert_eq!(status(&exchange(&ann, &request)), expected, "{request:.200}");
    }
    assert_eq!(ann.page().status, 200);
}

#[test]
fn silent_and_slow_clients_hold_up_nobody_and_are_the_first_to_be_closed() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    let mut events = bo.listen();
    events.next().unwrap();
    let _deaf = ann.listen();
    let mut slow = connect(ann.host());
    write!(
        slow,
        "POST /{} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 90\r\n\r\ndo=",
        ann.token()
    )
    .unwrap();
    let mut silent: Vec<_> = (0..140).map(|_| connect(ann.host())).collect();

    assert_has(table.press(&ann, "Rations", "Use").notice(), "6 days left");
    assert_eq!(events.next().unwrap(), bo.page().stamp());
    // There is room for 128, so the oldest have been closed, and the newest has not.
    silent.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    assert_eq!(silent[0].read(&mut [0]).unwrap(), 0);
    assert!(silent[139].read(&mut [0]).is_err());
}

#[test]
fn a_link_that_sends_too_many_changes_is_told_to_wait_and_no_other_is() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    let nonsense = ann.page().button("Pay").with("do", "nothing");
    assert!((0..1_200).all(|_| ann.send(&nonsense).status == 400));
    assert_eq!((ann.send(&nonsense).status, ann.page().status), (429, 200));
    assert_eq!(table.send(&bo, &bo.page().button("Pay").with("amount", "1")).status, 409);
}
