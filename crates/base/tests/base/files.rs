use std::fs;

use aula_base::{Error, write_atomically};

#[test]
fn a_write_makes_its_folder_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/model.json");
    write_atomically(&path, "first").unwrap();
    write_atomically(&path, "second").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_failed_write_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken");
    fs::create_dir(&taken).unwrap();
    assert!(matches!(
        write_atomically(&taken, "text"),
        Err(Error::Io { .. })
    ));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_stays_and_its_target_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("latest.csv");
    std::os::unix::fs::symlink("june.csv", &link).unwrap();
    write_atomically(&link, "rows").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(folder.path().join("june.csv")).unwrap(), b"rows");

    let circle = folder.path().join("circle");
    std::os::unix::fs::symlink("circle", &circle).unwrap();
    assert!(write_atomically(&circle, "rows").is_err());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.csv");
    fs::write(&path, "first").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write_atomically(&path, "second").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"first");
}

#[test]
fn an_io_error_has_the_systems_error_as_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent");
    let error = Error::io("read", &path, &fs::read(&path).unwrap_err()).clone();
    let source = std::error::Error::source(&error).unwrap();
    let source = source.downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
}
