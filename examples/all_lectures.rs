//! Runs every lesson in English, Spanish and Catalan, and writes their front page, `charts/index.html`.

mod course;

fn main() -> std::process::ExitCode {
    aula::report::Course::run(course::course)
}
