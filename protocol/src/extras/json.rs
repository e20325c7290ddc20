//! Extra fields as JSON: inside a JSON frame, or as one object at the end of a binary frame.

use serde_json::{Map, Value};

use super::{ExtraFields, Extras, FIELDS, Field};

impl ExtraFields {
    /// The names of the fields that are set.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        FIELDS.iter().filter(|field| (field.is_set)(self)).map(|field| field.name)
    }

    /// Adds the fields to the JSON frame that `bytes` ends with.
    pub(crate) fn write_into_frame(&self, path: &[&str], bytes: &mut Vec<u8>) {
        // The frame ends by closing each object on the path, innermost first.
        bytes.truncate(bytes.len() - (path.len() + 1));
        for depth in (0..=path.len()).rev() {
            self.write_members(path, |place| place.len() == depth, bytes);
            bytes.push(b'}');
        }
    }

    /// Appends the fields as an object of their own.
    pub(crate) fn write_object(&self, path: &[&str], bytes: &mut Vec<u8>) {
        bytes.push(b'{');
        self.write_members(path, |_| true, bytes);
        bytes.push(b'}');
    }

    fn write_members(&self, path: &[&str], is_here: impl Fn(&[&str]) -> bool, bytes: &mut Vec<u8>) {
        for field in FIELDS.iter().filter(|field| (field.is_set)(self)) {
            let place = field.place_on(path);
            debug_assert!(place.is_some(), "`{}` is not listed for {path:?}", field.name);
            if place.is_some_and(&is_here) {
                if bytes.last() != Some(&b'{') {
                    bytes.push(b',');
                }
                bytes.extend([b"\"", field.name.as_bytes(), b"\":"].into_iter().flatten());
                (field.write)(self, bytes).expect("wire types hold nothing that cannot be written");
            }
        }
    }
}

impl Extras {
    /// Takes the fields of the message at `path` out of its JSON frame.
    pub(crate) fn take_from_frame(path: &[&str], frame: &mut Value) -> Result<Extras, String> {
        Extras::read(path, |place, name| {
            let object = place.iter().try_fold(&mut *frame, |parent, key| parent.get_mut(key))?;
            object.as_object_mut()?.remove(name)
        })
    }

    /// Takes the fields of the message at `path` out of an object of their own.
    pub(crate) fn take_from_object(
        path: &[&str],
        object: &mut Map<String, Value>,
    ) -> Result<Extras, String> {
        Extras::read(path, |_, name| object.remove(name))
    }

    fn read(
        path: &[&str],
        mut take: impl FnMut(&[&str], &str) -> Option<Value>,
    ) -> Result<Extras, String> {
        let mut extras = Extras::default();
        for field in FIELDS {
            if let Some(value) = field.place_on(path).and_then(|place| take(place, field.name)) {
                (field.read)(&mut extras, value)
                    .map_err(|cause| format!("{}: {cause}", field.name))?;
            }
        }
        Ok(extras)
    }
}

impl Field {
    /// Where it stands in the message at `path`, if that message has it.
    fn place_on(&self, path: &[&str]) -> Option<&'static [&'static str]> {
        self.places.iter().copied().find(|place| path.starts_with(place))
    }
}
