use aula_base::ndarray::array;
use aula_base::{Column, FeatureKind, Features, Schema};

fn reviews() -> Features {
    let stars = Features::new(array![[5.0], [1.0], [3.0]]).with_names(["stars"]);
    let texts = Features::from_texts("review", ["superb", "dreadful", "fair"]);
    Features::join(&[stars.unwrap(), texts.unwrap()]).unwrap()
}

fn strings(features: &Features, position: usize) -> Vec<&str> {
    let texts = features.texts(position).unwrap();
    let cells = features.cells_of(position);
    cells.iter().map(|&cell| &*texts[cell as usize]).collect()
}

#[test]
fn documents_follow_their_rows_and_their_column() {
    let selected = reviews().select_rows(&[2, 0]).unwrap();
    let swapped = selected.select_columns(&[1, 0]).unwrap();
    assert_eq!(strings(&swapped, 0), ["fair", "superb"]);
    let aligned = reviews().schema().align(&swapped).unwrap();
    assert_eq!(strings(&aligned, 1), ["fair", "superb"]);
}

#[test]
fn a_column_of_text_can_be_shuffled_alone() {
    let shuffled = reviews().with_columns_from_rows(&[1], &[1, 2, 0]).unwrap();
    assert_eq!(strings(&shuffled, 1), ["dreadful", "fair", "superb"]);
    assert_eq!(shuffled.cells_of(0), array![5.0, 1.0, 3.0]);
}

#[test]
fn a_schema_holds_no_document() {
    let saved = serde_json::to_string(reviews().schema()).unwrap();
    assert!(!saved.contains("superb"));
    let schema: Schema = serde_json::from_str(&saved).unwrap();
    assert_eq!(schema.columns()[1].kind(), FeatureKind::Text);
    assert!(schema.align(&array![[5.0, 0.0]].into()).is_err());
}

#[test]
fn a_category_and_a_text_stand_for_each_other() {
    let as_category = Schema::new([Column::category("review", ["fair", "superb"])]).unwrap();
    let category = as_category.align(&reviews()).unwrap();
    assert_eq!(category.values(), array![[1.0], [2.0], [0.0]]);

    let as_text = Schema::new([Column::text("review")]).unwrap();
    let aligned = as_text.align(&category).unwrap();
    let converted = category.with_text("review").unwrap();
    for text in [aligned, converted] {
        assert_eq!(text.schema(), &as_text);
        assert_eq!(strings(&text, 0), ["superb", "dreadful", "fair"]);
    }
}

#[test]
fn a_text_is_not_a_number() {
    let message = reviews().require_numbers().unwrap_err().to_string();
    assert!(message.contains("`review` holds free text"), "{message}");
    assert!(reviews().with_text("stars").is_err());
    assert!(reviews().with_values(array![[1.0, 3.0]]).is_err());
}
