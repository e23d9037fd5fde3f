introduction = Una regresión predice un número, y casi siempre se desvía un poco. ¿Cuánto? ¿Hasta qué punto es fiable esa cifra? ¿Es un buen resultado? Lo contestaremos con la validación cruzada y tres métricas.
objectives =
    - estimar un error por validación cruzada y decir cuánto varía;
    - calcular el MAE y el RMSE, e interpretar la distancia entre ambos;
    - explicar el R² como una comparación con la media;
    - justificar por qué el R² se mide con datos nuevos.

setting-folds = Número de particiones, K
setting-test = Proporción de filas reservadas para el test
setting-seed = Semilla con la que se barajan las filas

cases = { $own ->
        [yes] casos
       *[no] pacientes
    }
mean = Media
sd = Desviación típica
training = Entrenamiento
test = Test
the-mean = Siempre la media

section-data = Los datos y el modelo
    .question = { $own ->
            [yes] ¿Predicen bien el objetivo las demás columnas?
           *[no] ¿Cuánto habrá avanzado la diabetes de un paciente dentro de un año?
        }
    .text =
        { $own ->
            [yes] El objetivo $y$ es `{ $target }`, y hay { $n } casos.
           *[no] Efron, Hastie, Johnstone y Tibshirani (2004) publicaron medidas de { $n } pacientes, como la edad, la masa corporal y la tensión. El objetivo $y$ es un índice de la progresión de la enfermedad un año después.
        } El modelo es una regresión lineal sobre las $d = { $features }$ variables escaladas. Su predicción es:

        @model

        Antes de nada, apartamos { $m } { cases } para el test. Los otros { $n_train } son para entrenar.
table-target = El rango del objetivo, que da la escala de los errores
    .columns = Mínimo | Media | Máximo

section-folds = La validación cruzada
    .question = ¿Cómo medir el error sin gastar el test?
    .text = Podríamos reservar algunos { cases } de entrenamiento para validar, pero quizá nos tocaran los fáciles, o los difíciles. En la **validación cruzada** (K-fold) a todos les llega el turno. Corta el conjunto de entrenamiento en $K$ **particiones**. Aparta una, entrena con las demás y mide el error en la apartada. Repítelo con cada una.
chart-folds = Cada franja es un entrenamiento distinto. Las filas se han barajado, y por eso las de validación salen dispersas. Recorre cualquier vertical: cada fila se aparta exactamente una vez.
    .title = Validación cruzada con K = { $at }
    .x = Filas de entrenamiento
    .slider = Particiones, K
    .frame = El primer modelo se entrena con { $fold_train } { cases } y se valida con { $fold_validation }. El error medio de los { $at } modelos es { $mean_at }.

section-fold-errors = La media y su dispersión
    .question = ¿Cuánta suerte hay en una sola división?
    .text =
        Cada partición da un error $E_k$. Aquí es el RMSE, un tamaño típico del error que definimos en el apartado siguiente. Damos su media y su desviación típica $s$:

        @fold-mean

        Una sola división podría habernos dicho cualquier cosa entre { $fold_least } y { $fold_most }. La media es más estable, y cuesta { $folds } entrenamientos en vez de uno. Lo habitual son cinco o diez particiones. Si hay clases, conviene **estratificarlas**, para que todas tengan la misma mezcla.
chart-error-by-fold = El método es el mismo en todos los puntos. Solo cambian las filas, así que la dispersión es el azar de la división.
table-folds = El error de cada partición
    .columns = Partición | RMSE

section-errors = MAE y RMSE
    .question = ¿Cuánto suele desviarse una predicción?
    .text =
        Pasemos a los $m = { $m }$ { cases } de test. Cada uno tiene un **residuo**, $y - ŷ$. Los hay positivos y negativos, y en una media sin más se compensarían. El **error absoluto medio** les quita el signo:

        @mae

        El **error cuadrático medio** los eleva al cuadrado. Con ello también se elevan las unidades, y para recuperarlas sacamos la raíz:

        @rmse
table-errors = Los primeros { cases } de test
    .columns = Real, y | Predicho, ŷ | Error absoluto | Error al cuadrado
errors-worked =
    Suma las dos últimas columnas para los { $m }:

    @errors-worked
chart-residuals = Cada punto es un residuo. Un modelo sano deja una banda horizontal en torno al cero. Una curva pediría un modelo no lineal, y un embudo indicaría que unas predicciones son menos seguras que otras.

section-outlier = El efecto de una mala predicción
    .question = ¿Para qué dos métricas de lo mismo?
    .text =
        Porque el cuadrado da más peso a los errores grandes. El RMSE nunca es menor que el MAE, y solo lo iguala si todos los errores miden lo mismo. Su cociente sirve, por tanto, de piloto de aviso:

        @ratio

        Unos errores en forma de campana dan cerca de 1,25. { $has_outliers ->
            [yes] El nuestro es bastante mayor: mandan unos pocos errores grandes, y conviene mirar esas filas.
           *[no] El nuestro no se aleja mucho por arriba, así que no manda un puñado de errores enormes.
        } Para ver cómo se enciende el piloto, estropeemos una predicción a propósito.
chart-outlier = Solo cambia una de las { $m } predicciones. A medida que crece su error, el RMSE se despega del MAE.
    .title = Con un error de { $outlier }
    .y = Error
    .slider = Ese error, en veces el MAE
    .frame = El MAE es { $mae_at }, y el RMSE, { $rmse_at }.

section-r2 = R², el coeficiente de determinación
    .question = Un error de { $rmse }, ¿es mucho o poco?
    .text =
        Depende de cuánto varíe el objetivo. El **R²** compara los errores al cuadrado del modelo con los de olvidar las variables y responder siempre la media, $ȳ = { $test_mean }$:

        @r2

        No tiene unidades. Un modelo perfecto saca 1, la media saca 0, y lo que sea peor da negativo. { $explains ->
            [yes] Este modelo explica el { $r2_percent } % de la variación del test.
           *[no] Este modelo no explica nada de la variación del test.
        }
chart-predicted-against-actual = Un modelo perfecto pondría todos los puntos en la diagonal discontinua, y la media, en la línea de puntos. El R² dice qué parte del error cuadrático de esa línea ha eliminado el modelo.

section-baseline = Las métricas, juntas
    .question = ¿Mejora el modelo a no saber nada?
    .text = Un modelo de **referencia** responde siempre la media del entrenamiento. Su MAE es { $baseline_mae }, frente a { $mae } del nuestro. { $beats_baseline ->
            [yes] Así que las variables sí ayudan.
           *[no] Así que el modelo no se gana el puesto.
        } El R² de la referencia es como mucho 0, porque la media del entrenamiento no es del todo la del test. Como comprobación, la biblioteca linfa ajusta el mismo modelo.
table-metrics = En los { $m } { cases } de test
    .columns = Métrica | Modelo | linfa | Referencia
    .rows = MAE | MSE | RMSE | R²

section-noise = La trampa del R²
    .question = Si una variable nueva sube el R², ¿es una buena variable?
    .text = No, si el R² se ha medido con las filas de entrenamiento. Los mínimos cuadrados siempre podrían darle peso cero a la columna nueva, de modo que el ajuste no puede empeorar, y por azar casi siempre mejora un poco. Para verlo, añadimos columnas de números aleatorios, que no saben nada de los { cases }.
chart-noise-columns = Con { $noise } columnas de ruido, el R² de entrenamiento pasa de { $training_r2 } a { $noisy_training_r2 }, y el de test, de { $test_r2 } a { $noisy_test_r2 }. Solo el segundo dice lo que valen esas columnas.
    .title = El R² al añadir ruido
    .x = Columnas de ruido
    .y = R²

summary =
    - La validación cruzada aparta cada fila una vez. Da el error medio con su dispersión: aquí, { $fold_mean } ± { $fold_sd }.
    - El MAE y el RMSE están en las unidades del objetivo. El RMSE da más peso a los errores grandes.
    - El R² compara el modelo con responder siempre la media.
    - En las filas de entrenamiento, hasta el ruido sube el R². Mídelo con filas que el modelo no haya visto.

exercise-1 = Supón que el objetivo se anota en unidades diez veces menores, de modo que todos sus valores se multiplican por 10. ¿Qué les pasa al MAE, al MSE y al R²?
    .answer = El MAE se multiplica por 10 y da { $mae_tenfold }; el MSE, por 100, y da { $mse_tenfold }. El R² sigue en { $r2 }, porque el factor se cancela en la fracción.
exercise-2 = Un modelo mejor reduce cada residuo a la mitad. ¿Cuál es su R²?
    .answer = Cada cuadrado queda en la cuarta parte, y la fracción también: $1 - (1 - R^2) / 4$ da { $r2_halved }.
exercise-3 = ¿Cuál es el mayor $K$ posible con nuestro conjunto de entrenamiento, y qué costaría?
    .answer = Es { $n_train }, con una fila por partición. Se conoce como «dejar uno fuera». Exige { $n_train } entrenamientos, cada uno con { $leave_one_out } filas.
exercise-4 = Los errores de validación cruzada de dos modelos difieren en una décima parte de $s$. ¿Es claramente mejor el más bajo?
    .answer = Con ese dato, no. El error ya se mueve alrededor de { $fold_sd } de una partición a otra. Compáralos en las mismas particiones y mira si uno gana de forma constante.

correction-1 = Dice que añadir variables nunca baja el R². Eso solo vale en las filas de entrenamiento. En las de test, el ruido lo lleva de { $test_r2 } a { $noisy_test_r2 }.
