//! Every word that aula itself puts on a chart, in English, Spanish and Catalan.

use aula_base::wording::capitalised;

use crate::text::{Phrase, Text};

// Any chart

pub const LOG_SCALE: Phrase = Phrase(["log scale", "escala log.", "escala log."]);
pub const AND_MORE: Phrase = Phrase(["and {} more", "y {} más", "i {} més"]);
pub const NOT_FINITE: Phrase = Phrase([
    "Points left out (not finite): {}.",
    "Puntos omitidos (no finitos): {}.",
    "Punts omesos (no finits): {}.",
]);
pub const NOT_POSITIVE: Phrase = Phrase([
    "Points left out (not finite, or not above 0): {}.",
    "Puntos omitidos (no finitos, o no mayores que 0): {}.",
    "Punts omesos (no finits, o no més grans que 0): {}.",
]);
pub const THINNED: Phrase = Phrase([
    "Crowds are thinned, which overstates outliers.",
    "Las zonas densas se han aclarado, lo que exagera los valores atípicos.",
    "Les zones denses s’han aclarit, cosa que exagera els valors atípics.",
]);
pub const THE_FIRST: Phrase = Phrase([
    "The first {} of {}.",
    "Se muestran {} de {}, por orden.",
    "Se’n mostren {} de {}, per ordre.",
]);
pub const THE_LARGEST: Phrase = Phrase([
    "The largest {} of {}.",
    "Los {} mayores de {}.",
    "Els {} més grans de {}.",
]);

// Confusion matrices

pub const CONFUSION_MATRIX: Phrase = Phrase([
    "Confusion matrix",
    "Matriz de confusión",
    "Matriu de confusió",
]);
pub const PREDICTED_CLASS: Phrase = Phrase(["Predicted class", "Clase predicha", "Classe predita"]);
pub const TRUE_CLASS: Phrase = Phrase(["True class", "Clase real", "Classe real"]);
pub const SHADED_BY_SHARE: Phrase = Phrase([
    "Shaded by the share of the true class.",
    "Color: proporción de la clase real.",
    "Color: proporció de la classe real.",
]);
pub const COUNT_AND_SHARE: Phrase = Phrase(["{}\n({}%)", "{}\n({}\u{a0}%)", "{}\n({}\u{a0}%)"]);
pub const OTHERS: Phrase = Phrase(["{} others", "otras {}", "{} més"]);

// Curves over the threshold

pub const ROC_CURVE: Phrase = Phrase(["ROC curve", "Curva ROC", "Corba ROC"]);
pub const FALSE_POSITIVE_RATE: Phrase = Phrase([
    "False positive rate",
    "Tasa de falsos positivos",
    "Taxa de falsos positius",
]);
pub const TRUE_POSITIVE_RATE: Phrase = Phrase([
    "True positive rate (recall)",
    "Tasa de verdaderos positivos (recall)",
    "Taxa de veritables positius (recall)",
]);
pub const CHANCE: Phrase = Phrase(["Chance", "Azar", "Atzar"]);
pub const AUC: Phrase = Phrase(["AUC {}", "AUC {}", "AUC {}"]);
pub const AP: Phrase = Phrase(["AP {}", "AP {}", "AP {}"]);
pub const NAME_AND_SCORE: Phrase = Phrase(["{}, {}", "{}, {}", "{}, {}"]);
pub const BAND: Phrase = Phrase(["{}% band", "Banda del {}\u{a0}%", "Banda del {}\u{a0}%"]);
pub const PRECISION_RECALL_CURVE: Phrase = Phrase([
    "Precision-recall curve",
    "Curva de precisión-recall",
    "Corba Precision-Recall",
]);
pub const PREVALENCE: Phrase = Phrase([
    "Chance: {}% are positive",
    "Azar: {}\u{a0}% de positivos",
    "Atzar: {}\u{a0}% de positius",
]);
pub const GAINS_CURVE: Phrase = Phrase(["Gains curve", "Curva de ganancia", "Corba de guany"]);
pub const SHARE_OF_ROWS: Phrase = Phrase([
    "Share of the rows, highest scores first",
    "Proporción de filas, de mayor a menor puntuación",
    "Proporció de files, de major a menor puntuació",
]);
pub const SHARE_FOUND: Phrase = Phrase([
    "Share of the positives found",
    "Proporción de positivos encontrados",
    "Proporció de positius trobats",
]);
pub const THIS_MODEL: Phrase = Phrase(["This model", "Este modelo", "Aquest model"]);
pub const PERFECT_RANKING: Phrase =
    Phrase(["A perfect ranking", "Orden perfecto", "Ordre perfecte"]);
pub const RATES_BY_THRESHOLD: Phrase = Phrase([
    "Rates against the threshold",
    "Las tasas según el umbral",
    "Les taxes segons el llindar",
]);
pub const THRESHOLD: Phrase = Phrase(["Threshold", "Umbral", "Llindar"]);
pub const RATE: Phrase = Phrase(["Rate", "Tasa", "Taxa"]);

// Probabilities and scores

pub const CALIBRATION: Phrase = Phrase(["Calibration", "Calibración", "Calibratge"]);
pub const PREDICTED_PROBABILITY: Phrase = Phrase([
    "Predicted probability",
    "Probabilidad predicha",
    "Probabilitat predita",
]);
pub const OBSERVED_SHARE: Phrase = Phrase([
    "Observed share of positives",
    "Proporción observada de positivos",
    "Proporció observada de positius",
]);
pub const PERFECT: Phrase = Phrase(["Perfect", "Perfecta", "Perfecte"]);
pub const BINS: Phrase = Phrase([
    "Bins, with 95% intervals",
    "Grupos, con intervalos del 95\u{a0}%",
    "Grups, amb intervals del 95\u{a0}%",
]);
pub const SCORES_BY_CLASS: Phrase = Phrase([
    "Scores by true class",
    "Puntuaciones por clase real",
    "Puntuacions per classe real",
]);
pub const SCORE: Phrase = Phrase(["Score", "Puntuación", "Puntuació"]);
pub const SHARE_OF_CLASS: Phrase = Phrase([
    "Share of the class (%)",
    "Parte de la clase (%)",
    "Part de la classe (%)",
]);
pub const DISTRIBUTION: Phrase = Phrase(["Distribution", "Distribución", "Distribució"]);
pub const VALUE: Phrase = Phrase(["Value", "Valor", "Valor"]);
pub const SHARE_OF_GROUP: Phrase = Phrase([
    "Share of the group (%)",
    "Parte del grupo (%)",
    "Part del grup (%)",
]);
pub const GROUP_SIZE: Phrase = Phrase(["{} (n = {})", "{} (n = {})", "{} (n = {})"]);

// The plane of two features

pub const CLASSES: Phrase = Phrase(["The classes", "Las clases", "Les classes"]);
pub const DECISION_REGIONS: Phrase = Phrase([
    "Decision regions",
    "Regiones de decisión",
    "Regions de decisió",
]);
pub const BOUNDARY_AND_MARGINS: Phrase = Phrase([
    "Boundary and margins",
    "Frontera y márgenes",
    "Frontera i marges",
]);
pub const BOUNDARY: Phrase = Phrase(["Boundary", "Frontera", "Frontera"]);
pub const MARGINS: Phrase = Phrase(["Margins", "Márgenes", "Marges"]);
pub const PROBABILITY_OF: Phrase = Phrase([
    "Probability of {}",
    "Probabilidad de «{}»",
    "Probabilitat de «{}»",
]);
pub const PROBABILITY_HALF: Phrase =
    Phrase(["Probability 0.5", "Probabilidad 0,5", "Probabilitat 0,5"]);

// Regression

pub const PREDICTED_AGAINST_ACTUAL: Phrase = Phrase([
    "Predicted against actual",
    "Predicción y valor real",
    "Predicció i valor real",
]);
pub const ACTUAL: Phrase = Phrase(["Actual", "Valor real", "Valor real"]);
pub const PREDICTED: Phrase = Phrase(["Predicted", "Predicción", "Predicció"]);
pub const PERFECT_PREDICTION: Phrase = Phrase([
    "Perfect prediction",
    "Predicción perfecta",
    "Predicció perfecta",
]);
pub const RESIDUALS: Phrase = Phrase(["Residuals", "Residuos", "Residus"]);
pub const RESIDUAL: Phrase = Phrase([
    "Actual − predicted",
    "Valor real − predicción",
    "Valor real − predicció",
]);
pub const NO_ERROR: Phrase = Phrase(["No error", "Sin error", "Sense error"]);

// Penalties

pub const COEFFICIENT_PATH: Phrase = Phrase([
    "The weights against the penalty",
    "Los pesos según la penalización",
    "Els pesos segons la penalització",
]);
pub const PENALTY: Phrase = Phrase(["Penalty", "Penalización", "Penalització"]);
pub const WEIGHT: Phrase = Phrase(["Weight", "Peso", "Pes"]);

// Splits and folds

pub const TRAINING: Phrase = Phrase(["Training", "Entrenamiento", "Entrenament"]);
pub const VALIDATION: Phrase = Phrase(["Validation", "Validación", "Validació"]);
pub const SPLIT: Phrase = Phrase(["The split", "La división", "La divisió"]);
pub const ROW: Phrase = Phrase(["Row", "Fila", "Fila"]);
pub const ROWS: Phrase = Phrase(["Rows", "Filas", "Files"]);
pub const FOLDS: Phrase = Phrase(["The folds", "Las particiones", "Les particions"]);
pub const FOLD: Phrase = Phrase(["Fold", "Partición", "Partició"]);
pub const FOLD_NUMBER: Phrase = Phrase(["Fold {}", "Partición {}", "Partició {}"]);
pub const BY_FOLD: Phrase = Phrase(["{} by fold", "{} por partición", "{} per partició"]);
pub const UNDEFINED_FOLDS: Phrase = Phrase([
    "Undefined on {} of the {} folds.",
    "Sin definir en {} de las {} particiones.",
    "Sense definir en {} de les {} particions.",
]);
pub const MEAN: Phrase = Phrase(["Mean, {}", "Media: {}", "Mitjana: {}"]);
pub const STANDARD_DEVIATION: Phrase = Phrase([
    "± standard deviation, {}",
    "± desviación típica: {}",
    "± desviació estàndard: {}",
]);
pub const LEARNING_CURVE: Phrase = Phrase([
    "Learning curve",
    "Curva de aprendizaje",
    "Corba d’aprenentatge",
]);
pub const TRAINING_ROWS: Phrase = Phrase([
    "Training rows",
    "Filas de entrenamiento",
    "Files d’entrenament",
]);
pub const VALIDATION_CURVE: Phrase = Phrase([
    "Validation curve",
    "Curva de validación",
    "Corba de validació",
]);
pub const BEST: Phrase = Phrase(["Best, {}", "Mejor valor: {}", "Millor valor: {}"]);
pub const SHADED_BY_SPREAD: Phrase = Phrase([
    "Shaded: ± one standard deviation over the folds.",
    "Sombreado: ± una desviación típica entre particiones.",
    "Ombrejat: ± una desviació estàndard entre particions.",
]);

// Lists

pub const IMPORTANCES: Phrase = Phrase([
    "What matters most",
    "Lo que más influye",
    "El que més influeix",
]);
pub const MODELS_COMPARED: Phrase = Phrase([
    "Models compared",
    "Comparación de modelos",
    "Comparació de models",
]);
pub const UNDEFINED: Phrase = Phrase(["{} (undefined)", "{} (sin definir)", "{} (sense definir)"]);

// Metrics

pub const RECALL: Phrase = Phrase(["Recall", "Recall (sensibilidad)", "Recall (sensibilitat)"]);
pub const PRECISION: Phrase = Phrase(["Precision", "Precisión", "Precisió"]);
pub const SPECIFICITY: Phrase = Phrase(["Specificity", "Especificidad", "Especificitat"]);

/// The metrics whose names differ between the languages. Others, such as RMSE and log loss, keep theirs.
const METRICS: &[Phrase] = &[
    RECALL,
    PRECISION,
    SPECIFICITY,
    Phrase(["Accuracy", "Tasa de aciertos", "Taxa d’encerts"]),
    Phrase([
        "Balanced accuracy",
        "Tasa de aciertos equilibrada",
        "Taxa d’encerts equilibrada",
    ]),
    Phrase(["Macro precision", "Precisión macro", "Precisió macro"]),
    Phrase(["Macro recall", "Recall macro", "Recall macro"]),
    Phrase(["Macro F1", "F1 macro", "F1 macro"]),
    Phrase([
        "Weighted precision",
        "Precisión ponderada",
        "Precisió ponderada",
    ]),
    Phrase(["Weighted recall", "Recall ponderado", "Recall ponderat"]),
    Phrase(["Weighted F1", "F1 ponderado", "F1 ponderat"]),
    Phrase(["Micro precision", "Precisión micro", "Precisió micro"]),
    Phrase(["Micro recall", "Recall micro", "Recall micro"]),
    Phrase(["Micro F1", "F1 micro", "F1 micro"]),
    Phrase(["Geometric mean", "Media geométrica", "Mitjana geomètrica"]),
    Phrase(["Average precision", "Precisión media", "Precisió mitjana"]),
    Phrase(["Brier score", "Puntuación de Brier", "Puntuació de Brier"]),
];

/// The name of the metric with this English label, to start a title.
pub fn metric(label: &str) -> Text {
    let name = capitalised(label);
    match METRICS.iter().find(|phrase| phrase.0[0] == name) {
        Some(&phrase) => phrase.into(),
        None => Text::Given(name),
    }
}
