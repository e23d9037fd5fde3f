# The words that every lesson page has, in Spanish. The translation is model-written.

page-language = Español
page-home = Todas las lecciones
page-neighbours = Otras lecciones
page-prev = Lección anterior
page-next = Lección siguiente
page-contents = Índice
page-playground = Pruébalo en el laboratorio
page-projector = Proyector
page-keys = ← y → cambian de apartado. Esc para salir.
page-objectives = Al terminar sabrás:
page-answer = Solución
page-yes = sí
page-no = no
page-and = y
page-to = a
page-undefined = indefinido
page-changed = Esta ejecución cambia los datos o los ajustes de la lección, así que sus números no se comparan con los de ningún curso.
page-own-data =
    Los datos son los de tu tabla `{ $file }`: { $rows-used } de sus { $rows-in-file } filas, barajadas, con `{ $target }` como variable objetivo.{ $has-positive ->
        [yes] {" "}La clase positiva, que aquí se llama «sí», es `{ $positive }`.
       *[no] {""}
    }

section-summary = Resumen
section-exercises = Ejercicios
section-settings = Cámbialo tú
    .text =
        Ejecuta `cargo run --example { $example } -- --language es` y añade cualquiera de las opciones de abajo con su valor. La página se vuelve a escribir con todos los números recalculados. `--help` da el rango de cada opción. { $takes-data ->
            [yes] Con `--data FICHERO --target COLUMNA`, la lección trabaja sobre una tabla tuya, y `--features` elige sus columnas.
           *[no] Esta lección se apoya en sus propios casos, así que no admite otra tabla.
        }
table-settings = Ajustes de esta ejecución
    .columns = Opción | Significado | Valor

page-appendix = Apéndice: comparación con el curso original
page-corrections = Dónde falla el original
page-figures = Sus cifras junto a las calculadas
page-figure = Cifra
page-computed = Calculada
page-in-lecture = En el original
page-reference = Referencia
page-reference-short = ref.
page-marks = ✓ indica que el valor calculado coincide con el de al lado, dentro de la tolerancia de esa cifra. Los valores de referencia (ref.) no están en el original: proceden de otro programa o de una solución exacta.
page-printed-held = { $held } de { $all } cifras del original reproducidas
page-reference-held = { $held } de { $all } valores de referencia confirmados
page-nothing-printed = No hay cifras impresas con las que comparar.

page-measure = Métrica
page-tp = Verdaderos positivos, TP
page-fn = Falsos negativos, FN
page-fp = Falsos positivos, FP
page-tn = Verdaderos negativos, TN
page-sensitivity = Sensibilidad (recall), SNS
page-specificity = Especificidad, SPC
page-precision = Precisión, PRC
page-npv = Valor predictivo negativo, NPV
page-accuracy = Tasa de aciertos, ACC
page-f1 = F1
page-geometric_mean = Media geométrica, GM
