//! Where each page of a course lies, and the links between them. No link leads to a page that is not there.

use std::path::{Path, PathBuf};

use aula_plots::Language;
use maud::{Markup, html};

use super::text::Text;

pub(super) const PAGE: &str = "index.html";
const PLAYGROUND: &str = "playground.html";

/// Another lesson of the course.
#[derive(Debug, Clone)]
pub(super) struct Neighbour {
    pub name: String,
    pub title: String,
}

#[derive(Debug, Clone)]
pub(super) struct Neighbours {
    previous: Option<Neighbour>,
    next: Option<Neighbour>,
}

impl Neighbours {
    /// `None` if the lesson is not in the course.
    pub fn of(lesson: &str, course: &[Neighbour]) -> Option<Self> {
        let position = course.iter().position(|other| other.name == lesson)?;
        Some(Self {
            previous: course[..position].last().cloned(),
            next: course.get(position + 1).cloned(),
        })
    }
}

/// The folder of a course's pages, as seen by those of one language.
pub(super) struct Site {
    root: Option<PathBuf>,
    language: Language,
    /// The languages in which the whole course is being written.
    whole: Vec<Language>,
}

impl Site {
    pub fn new(root: &Path, language: Language, whole: &[Language]) -> Self {
        Self {
            root: Some(root.into()),
            language,
            whole: whole.to_vec(),
        }
    }

    /// For a page that is not written to any folder.
    pub fn detached(language: Language) -> Self {
        Self {
            root: None,
            language,
            whole: Vec::new(),
        }
    }

    /// The folder of this language's front page.
    pub fn folder(&self) -> PathBuf {
        let root = self.root.clone().unwrap_or_default();
        root.join(subfolder(self.language))
    }

    /// The links to the same page in the other languages. With no `lesson`, that is the front page.
    pub fn language_links(&self, lesson: Option<&str>) -> Markup {
        html! {
            @for language in Language::ALL.into_iter().filter(|&other| other != self.language) {
                @if let Some(address) = self.address(lesson.is_some(), language, lesson) {
                    a href=(address) lang=(language.code()) hreflang=(language.code()) {
                        (Text::of_page(language).label("language"))
                    }
                }
            }
        }
    }

    /// A lesson's link to the front page.
    pub fn home_link(&self, text: &Text) -> Markup {
        html! {
            @if let Some(address) = self.address(true, self.language, None) {
                a.home href=(address) { (text.label("home")) }
            }
        }
    }

    /// The link to the playground, if it has been built. A lesson gives its `settings`, and the front page none.
    pub fn playground_link(&self, settings: Option<&str>, text: &Text) -> Markup {
        let exists = (self.root.as_ref()).is_some_and(|root| root.join(PLAYGROUND).is_file());
        let root = self.way_to_root(settings.is_some());
        html! {
            @if exists {
                a href={ (root) (PLAYGROUND) "#lang=" (self.language.code()) @if let Some(settings) = settings { "&" (settings) } } {
                    (text.label("playground"))
                }
            }
        }
    }

    /// The lessons before and after. For one that is not yet written, the command that writes it.
    pub fn neighbour_links(&self, neighbours: &Neighbours, text: &Text) -> Markup {
        let sides = [("prev", &neighbours.previous), ("next", &neighbours.next)];
        html! {
            nav.neighbours aria-label=(text.label("neighbours")) {
                @for (side, neighbour) in sides {
                    @if let Some(Neighbour { name, title }) = neighbour {
                        p class=(side) {
                            small { (text.label(side)) }
                            @match self.address(true, self.language, Some(name)) {
                                Some(address) => a href=(address) rel=(side) { (title) },
                                None => { (title) br; code { (command(name, self.language)) } },
                            }
                        }
                    }
                }
            }
        }
    }

    /// The relative address of a lesson or a front page, if that page exists or is being written.
    fn address(&self, from_lesson: bool, to: Language, lesson: Option<&str>) -> Option<String> {
        let lesson = lesson.map(|name| format!("{name}/")).unwrap_or_default();
        let from_root = format!("{}{lesson}{PAGE}", subfolder(to));
        let exists = self.whole.contains(&to) || self.root.as_ref()?.join(&from_root).is_file();
        exists.then(|| self.way_to_root(from_lesson) + &from_root)
    }

    fn way_to_root(&self, from_lesson: bool) -> String {
        let depth = usize::from(from_lesson) + usize::from(self.language != Language::English);
        "../".repeat(depth)
    }
}

/// The command that writes a lesson.
fn command(lesson: &str, language: Language) -> String {
    let command = format!("cargo run --example {lesson}");
    if language == Language::English {
        command
    } else {
        format!("{command} -- --language {}", language.code())
    }
}

fn subfolder(language: Language) -> String {
    if language == Language::English {
        String::new()
    } else {
        format!("{}/", language.code())
    }
}
