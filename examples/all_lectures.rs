//! Runs all thirteen examples, and writes their front page, `charts/index.html`.

mod course;

fn main() -> aula::Result<()> {
    course::course()?.publish()
}
