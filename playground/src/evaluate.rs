//! Requests about the user's file. The command's own code reads it, runs the study and words the errors.

use aula::data::{ColumnKind, Table};
use aula_cli::in_memory::Invocation;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::play::{self, Columns};
use crate::words::Words;

/// The largest file. A page has one thread, and at most 4 GB of memory.
pub const MOST_MEGABYTES: usize = 10;

/// What comes with a file's bytes.
#[derive(Deserialize)]
pub struct Upload {
    name: String,
    /// The command's options, as they would be typed.
    options: String,
    lang: String,
}

impl Upload {
    pub fn inspect(&self, file: Vec<u8>) -> Result<Value, String> {
        let (command, table) = self.read(file, "")?;
        let columns = table.columns().iter().map(|column| {
            json!({ "name": column.name(), "is_number": column.kind() == ColumnKind::Number })
        });
        Ok(json!({ "text": command.inspection(&table), "columns": columns.collect::<Value>() }))
    }

    pub fn scene(&self, file: Vec<u8>, columns: &Columns) -> Result<Value, String> {
        let (command, table) = self.read(file, "")?;
        let scene = play::scene_of_table(&table, columns, &Words::of_code(&self.lang));
        scene.map_err(|error| command.explain(&error))
    }

    pub fn evaluate(
        &self,
        file: Vec<u8>,
        target: &str,
        on_progress: fn(&str, f64),
    ) -> Result<Value, String> {
        let (command, table) = self.read(file, target)?;
        let done = command.evaluate(table, move |progress| {
            on_progress(&progress.stage, progress.done)
        })?;
        // As text, since JavaScript would round a large whole number and reorder numbered keys.
        Ok(
            json!({ "report": done.report, "model": done.model, "json": format!("{:#}", done.json) }),
        )
    }

    fn read(&self, file: Vec<u8>, target: &str) -> Result<(Invocation, Table), String> {
        if file.len() > MOST_MEGABYTES * 1_000_000 {
            let limit = [("megabytes", MOST_MEGABYTES.to_string())];
            return Err(Words::of_code(&self.lang).fill("too-large", &limit));
        }
        let command = Invocation::new(&self.name, target, &self.options)?;
        let table = command.table(file)?;
        Ok((command, table))
    }
}

#[cfg(test)]
mod tests {
    use aula::prelude::*;

    use super::*;

    fn upload(options: &str) -> Upload {
        Upload {
            name: "-my sales.csv".into(),
            options: options.into(),
            lang: "en".into(),
        }
    }

    #[test]
    fn a_study_gives_a_report_and_a_model_file() {
        let rows = (0..60).map(|row| format!("{},{}\n", row % 17, 2 * (row % 17) + row % 2));
        let csv = format!("x,-y\n{}", rows.collect::<String>());
        let answer = upload("--model linear")
            .evaluate(csv.into(), "-y", |_, _| ())
            .unwrap();
        let text = |key: &str| answer[key].as_str().unwrap();
        assert!(text("report").contains("--target=-y"));
        assert!(SavedModel::from_json(text("model")).is_ok());
    }

    #[test]
    fn messages_and_options_are_the_commands() {
        let message = upload("--sheet 2")
            .inspect("a,b\n1,2\n".into())
            .unwrap_err();
        assert_eq!(message, "this file is not a workbook; leave out --sheet");
        let message = upload("--dorp a").inspect(Vec::new()).unwrap_err();
        assert!(message.contains("'--drop'"), "{message}");
    }

    #[test]
    fn a_file_past_the_limit_is_sent_to_the_command() {
        let file = vec![b'1'; MOST_MEGABYTES * 1_000_000 + 1];
        assert!(
            upload("")
                .inspect(file)
                .unwrap_err()
                .contains("aula evaluate")
        );
    }
}
