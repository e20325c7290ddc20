//! Holds the layers to the order in which `lib.rs` lists them.

use std::fs;
use std::path::{Path, PathBuf};

pub fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter([path.with_extension("rs")].into_iter().filter(|p| p.exists())),
    }
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layers: Vec<&str> = (include_str!("../lib.rs").lines())
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .filter(|layer| *layer != "tests")
        .collect();
    assert_eq!(layers.len() + ["lib.rs", "tests"].len(), fs::read_dir(&root).unwrap().count());
    for (depth, layer) in layers.iter().enumerate() {
        let files = sources(&root.join(layer));
        assert!(!files.is_empty());
        for file in files {
            for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let line = path.lines().next().unwrap();
                assert!(layers[depth..].contains(&used), "{} uses crate::{line}", file.display());
            }
        }
    }
}
