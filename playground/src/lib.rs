//! The library behind `charts/playground.html`. The page sends a request as JSON, and shows what comes back.
//!
//! Nothing here keeps a state, reads a file, starts a thread or looks at a clock.

mod evaluate;
#[cfg(target_family = "wasm")]
mod exports;
mod play;
mod words;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use evaluate::{MOST_MEGABYTES, Upload};
use play::{Address, Columns, Format, MOST_POINTS, Widths};
use words::Words;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    /// The page's fixed words.
    Words {
        lang: String,
        ids: Vec<String>,
    },
    Picture {
        address: Address,
        widths: Widths,
    },
    Validation {
        address: Address,
        widths: Widths,
    },
    ChartFile {
        address: Address,
        chart: String,
        format: Format,
    },
    /// How the file is read.
    Inspect {
        upload: Upload,
    },
    /// Some of the file's columns, as points to play with.
    Scene {
        upload: Upload,
        columns: Columns,
    },
    Evaluate {
        upload: Upload,
        target: String,
    },
}

/// Answers a request with `{"result": …}` or `{"error": message}`.
///
/// `file` holds the user's file, for a request about one. A study tells `on_progress` its stage and the share done.
pub fn answer(request: &[u8], file: Vec<u8>, on_progress: fn(&str, f64)) -> Value {
    let request = serde_json::from_slice(request).map_err(|cause| cause.to_string());
    match request.and_then(|request| work(request, file, on_progress)) {
        Ok(result) => json!({ "result": result }),
        Err(message) => json!({ "error": message }),
    }
}

fn work(request: Request, file: Vec<u8>, on_progress: fn(&str, f64)) -> Result<Value, String> {
    let message = |error: aula::Error| error.to_string();
    match request {
        Request::Words { lang, ids } => Ok(fixed_words(&Words::of_code(&lang), ids)),
        Request::Picture { address, widths } => play::picture(&address, widths).map_err(message),
        Request::Validation { address, widths } => {
            play::validation(&address, widths).map_err(message)
        }
        Request::ChartFile {
            address,
            chart,
            format,
        } => play::chart_file(&address, &chart, format).map_err(message),
        Request::Inspect { upload } => upload.inspect(file),
        Request::Scene { upload, columns } => upload.scene(file, &columns),
        Request::Evaluate { upload, target } => upload.evaluate(file, &target, on_progress),
    }
}

fn fixed_words(words: &Words, ids: Vec<String>) -> Value {
    let slots = [
        ("megabytes", words.count(MOST_MEGABYTES)),
        ("points", words.count(MOST_POINTS)),
    ];
    let say = |id: String| {
        let message = words.fill(&id, &slots);
        (id, Value::from(message))
    };
    json!({
        "lang": words.language.code(),
        "words": ids.into_iter().map(say).collect::<Map<_, _>>(),
        "most_bytes": MOST_MEGABYTES * 1_000_000,
    })
}
