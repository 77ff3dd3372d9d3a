//! Python values as keys: bytes that are equal just when the values are, in every process.
//!
//! Saved tables hold these bytes, so `KEY_FORMAT` in `_rules.py` must change whenever they do.

use std::borrow::Cow;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyInt, PyString, PyTuple};

use crate::errors::RulesError;

/// Integers that take one byte. Higher bytes are [`Tag`]s.
const SMALL: std::ops::Range<i64> = -16..224;
const SLOTS: usize = 256;
const DEEPEST: usize = 200;

/// An object and the byte that it is written as.
type SmallInteger = (Py<PyAny>, u8);

enum Tag {
    None = 240,
    Positive,
    Negative,
    Huge,
    Text,
    Bytes,
    Tuple,
    Set,
    Labelled,
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct Encoder {
    /// For each class that is not built in, its label and what turns an instance into plainer values.
    shapes: Py<PyDict>,
    /// Finds the shape of a class, or raises.
    shape_of: Py<PyAny>,
    /// Python keeps one object for each small integer, so its address tells its byte without a call.
    by_address: Box<[Option<SmallInteger>; SLOTS]>,
}

fn slot(value: &Bound<'_, PyAny>) -> usize {
    const INTEGER_SIZE: usize = 32;
    value.as_ptr().addr() / INTEGER_SIZE % SLOTS
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(shape_of: Bound<'_, PyAny>) -> Self {
        let (py, mut by_address) = (shape_of.py(), Box::new([const { None }; SLOTS]));
        for small in -5..SMALL.end {
            let object = PyInt::new(py, small).into_any();
            let slot = slot(&object);
            by_address[slot] = Some((object.unbind(), (small - SMALL.start) as u8));
        }
        Self { shapes: PyDict::new(py).unbind(), shape_of: shape_of.unbind(), by_address }
    }

    fn encode(&self, value: &Bound<'_, PyAny>) -> PyResult<Cow<'static, [u8]>> {
        let mut key = Vec::new();
        self.write(value, &mut key).map(|()| key.into())
    }
}

impl Encoder {
    pub fn write(&self, value: &Bound<'_, PyAny>, key: &mut Vec<u8>) -> PyResult<()> {
        self.append(value, key, 0)
    }

    #[inline(always)]
    fn append(&self, value: &Bound<'_, PyAny>, key: &mut Vec<u8>, depth: usize) -> PyResult<()> {
        match &self.by_address[slot(value)] {
            Some((small, byte)) if small.as_ptr() == value.as_ptr() => key.push(*byte),
            _ => self.append_other(value, key, depth)?,
        }
        Ok(())
    }

    fn append_other(&self, value: &Bound<'_, PyAny>, key: &mut Vec<u8>, depth: usize) -> PyResult<()> {
        if depth > DEEPEST {
            return Err(RulesError::new_err(format!("a position is nested over {DEEPEST} deep")));
        }
        if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            append_tagged(Tag::Tuple, tuple.len() as u64, key);
            for item in tuple.iter_borrowed() {
                self.append(&item, key, depth + 1)?;
            }
        } else if value.is_exact_instance_of::<PyInt>() {
            match value.extract::<i64>() {
                Ok(small) if SMALL.contains(&small) => key.push((small - SMALL.start) as u8),
                Ok(negative @ ..0) => append_tagged(Tag::Negative, negative.unsigned_abs(), key),
                Ok(positive) => append_tagged(Tag::Positive, positive.unsigned_abs(), key),
                Err(_) => append_huge(value, key)?,
            }
        } else if let Ok(text) = value.cast_exact::<PyString>() {
            append_bytes(Tag::Text, text.to_str()?.as_bytes(), key);
        } else if value.is_none() {
            key.push(Tag::None as u8);
        } else if let Ok(bytes) = value.cast_exact::<PyBytes>() {
            append_bytes(Tag::Bytes, bytes.as_bytes(), key);
        } else if let Ok(set) = value.cast_exact::<PyFrozenSet>() {
            let (mut members, mut spans) = (Vec::new(), Vec::with_capacity(set.len()));
            for member in set {
                let start = members.len();
                self.append(&member, &mut members, depth + 1)?;
                spans.push(start..members.len());
            }
            spans.sort_unstable_by_key(|span| &members[span.clone()]);
            append_tagged(Tag::Set, spans.len() as u64, key);
            spans.into_iter().for_each(|span| key.extend_from_slice(&members[span]));
        } else {
            let (label, plain): (Option<Bound<'_, PyBytes>>, Bound<'_, PyAny>) =
                self.shape(value)?.extract()?;
            if let Some(label) = label {
                append_bytes(Tag::Labelled, label.as_bytes(), key);
            }
            self.append(&plain.call1((value,))?, key, depth + 1)?;
        }
        Ok(())
    }

    fn shape<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (shapes, class) = (self.shapes.bind(value.py()), value.get_type());
        if let Some(known) = shapes.get_item(&class)? {
            return Ok(known);
        }
        let shape = self.shape_of.bind(value.py()).call1((value,))?;
        shapes.set_item(class, &shape).map(|()| shape)
    }
}

fn append_huge(integer: &Bound<'_, PyAny>, key: &mut Vec<u8>) -> PyResult<()> {
    let py = integer.py();
    let digits = integer.call_method1(intern!(py, "__format__"), (intern!(py, "x"),))?;
    append_bytes(Tag::Huge, digits.extract::<&str>()?.as_bytes(), key);
    Ok(())
}

fn append_tagged(tag: Tag, mut number: u64, key: &mut Vec<u8>) {
    key.push(tag as u8);
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

fn append_bytes(tag: Tag, bytes: &[u8], key: &mut Vec<u8>) {
    append_tagged(tag, bytes.len() as u64, key);
    key.extend_from_slice(bytes);
}
