# What the lessons share, in Spanish. The translation is model-written.

course = Aprendizaje automático, a mano y con código
    .text = Trece lecciones que siguen dos cursos, y dos que van más allá. Cada una lleva una pregunta hasta su fórmula, un caso resuelto, un gráfico y las pocas líneas de Rust que lo calculan, y termina con ejercicios. Todos los resultados se calculan al escribir la página, así que puedes cambiar un ajuste o traer tu propia tabla.
part-classification = Clasificación, según las diapositivas de Joaquín Luque
part-evaluation = Evaluación de modelos, según la página «Avaluació de models»
part-beyond = Más allá de los cursos

## The lessons' titles

garage_logistic = { $own ->
        [yes] Regresión logística, paso a paso
       *[no] Regresión logística: ¿quién tiene garaje?
    }
garage_svm = Máquinas de vectores soporte: el margen máximo
vehicle_svm = { $own ->
        [yes] Una SVM con dos variables
       *[no] Una SVM con dos variables: ¿quién tiene vehículo?
    }
vehicle_approaches = Siete maneras de trazar una frontera
segmentation_pca = Sin variable objetivo: segmentos y componentes principales
data_leakage = Separar los datos sin fugas
diabetes_regression = Medir una regresión: MAE, RMSE y R²
mlp_kfold = Validación cruzada de una red neuronal
confusion_basics = Más allá de los aciertos: precisión, recall y F1
breast_cancer_roc = Curvas ROC y de precisión-recall
fraud_imbalance = Clases desbalanceadas
flowers_multiclass = Más de dos clases
bias_variance = Sesgo y varianza: el diagnóstico de un modelo
lasso_ridge = L1 frente a L2: el lasso y ridge
trees_boosting = De un árbol al bagging y al boosting

class-names =
    yes | sí
    no | no
    malignant | maligno
    benign | benigno
    rose | rosa
    tulip | tulipán
    daisy | margarita

## The classification lessons speak of customers, unless the table is the reader's own.

case = { $own ->
        [yes] caso
       *[no] cliente
    }
cases = { case }s
case-heading = { $own ->
        [yes] Línea
       *[no] Cliente
    }
area-axis = { $own ->
        [yes] { $feature1 }
       *[no] Superficie (m²)
    }
area-unit = { $own ->
        [yes] {""}
       *[no] {"\u00A0"}m²
    }
garage-heading = { $own ->
        [yes] Positivo
       *[no] Garaje
    }
income-axis = { $own ->
        [yes] { $feature1 }
       *[no] Ingresos (miles de € al año)
    }
age-axis = { $own ->
        [yes] { $feature2 }
       *[no] Edad (años)
    }
word-if = si
cost-axis = Coste, J
descent-steps = Pasos
descent-end = Último paso
printed-weights = Pesos del original
fitted-weights = Pesos ajustados
setting-train = Número de filas de entrenamiento

chart-confusion-matrix = Los aciertos están en la diagonal: TP = { $tp } arriba a la izquierda y TN = { $tn } abajo a la derecha. Las otras dos casillas son los errores: los positivos que se escapan, FN = { $fn }, y las falsas alarmas, FP = { $fp }.
    .title = Matriz de confusión de los { cases } de test
table-rates = Recuentos y métricas en los { $n_test } { cases } de test

section-learning-curve = La curva de aprendizaje
    .question = ¿Saldría un modelo mejor con más { cases }?
    .text = Entrenamos con cada vez más { cases } y medimos la tasa de aciertos dos veces: en los que el modelo ha visto y en otros que hemos apartado. La primera cifra es halagadora; la que cuenta es la segunda. Para que no decida la suerte, cada punto es la media de muchas particiones de todos los datos.
chart-learning-curve =
    Con { $fewest } { cases }, la tasa de aciertos es { $fewest_training } en entrenamiento y { $fewest_validation } en validación. Con { $most }, es { $most_training } y { $most_validation }. { $curves_meet ->
        [yes] Apenas queda distancia, así que más { cases } aportarían poco. Para mejorar haría falta una variable que diga algo nuevo o una frontera más flexible.
       *[no] Todavía queda distancia, así que es probable que más { cases } ayuden.
    }
    .x = Número de { cases } de entrenamiento
