//! The functions that the page's workers call. `page/worker.js` is the other side.
//!
//! A request is JSON, followed by a file's bytes if it has one. Every answer goes out through `post`, as JSON.

// Naming a symbol counts as unsafe, since two could clash. No code here reads or writes through a pointer.
#![allow(unsafe_code)]

use std::cell::RefCell;

use serde_json::{Value, json};

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The page copies these bytes, and keeps no hold on them.
    safe fn post(start: *const u8, length: usize);
}

/// Makes room for a request, and says where to write it.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; length];
        request.as_mut_ptr()
    })
}

/// Answers the request that was just written, whose JSON is this long.
#[unsafe(no_mangle)]
extern "C" fn answer(json_length: usize) {
    let mut request = REQUEST.take();
    let file = request.split_off(json_length);
    let report = |stage: &str, done| send(&json!({ "progress": { "stage": stage, "done": done } }));
    send(&crate::answer(&request, file, report));
}

fn send(message: &Value) {
    let text = message.to_string();
    post(text.as_ptr(), text.len());
}
