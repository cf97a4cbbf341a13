//! The XML files that a workbook is made of.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::model::{HardLimit, Refusal, ensure};

pub struct Archive(HashMap<String, Vec<u8>>);

/// An element's start, with its attributes.
pub struct XmlTag<'a>(BytesStart<'a>);

/// A piece of XML. Names have no namespaces.
pub enum XmlNode<'a> {
    Open(&'a str, &'a XmlTag<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub fn damaged<Cause>(_: Cause) -> Refusal {
    Refusal::new("this is an archive or a damaged workbook: save it again as .xlsx, .ods or CSV")
}

impl XmlTag<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let attribute = self
            .0
            .attributes()
            .with_checks(false)
            .flatten()
            .find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    pub fn is(&self, name: &str, values: &[&str]) -> bool {
        self.get(name).is_some_and(|value| values.contains(&value.as_str()))
    }
}

impl Archive {
    pub fn open(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut files = HashMap::new();
        let mut room = HardLimit::FileSize.max();
        for index in 0..zip.len() {
            let file = zip.by_index(index).map_err(damaged)?;
            let mut content = Vec::new();
            let name = file.name().map_err(damaged)?.to_lowercase();
            room -= file.take(room).read_to_end(&mut content).map_err(damaged)? as u64;
            ensure(room > 0, || "the limit for a workbook is 64 MiB once it is unpacked".into())?;
            files.insert(name, content);
        }
        Ok(Self(files))
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn walk(
        &self,
        path: &str,
        mut visit: impl FnMut(XmlNode<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut reader =
            Reader::from_reader(&self.0.get(&path.to_lowercase()).ok_or_else(|| damaged(()))?[..]);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(start) => {
                    visit(XmlNode::Open(start.local_name().as_ref(), &XmlTag(start.borrow())))?
                }
                Event::End(end) => visit(XmlNode::Close(end.local_name().as_ref()))?,
                Event::Text(text) => visit(XmlNode::Text(&text.xml10_content()))?,
                Event::GeneralRef(name) => visit(XmlNode::Text(
                    &quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))
                        .map_err(damaged)?,
                ))?,
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}
