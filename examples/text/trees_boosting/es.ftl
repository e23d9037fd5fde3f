introduction = Un árbol es fácil de leer, pero rara vez predice bien. Muchos árboles juntos están entre los mejores modelos que hay para tablas. Construiremos a mano las dos maneras de combinarlos: el bagging promedia árboles profundos, y el boosting suma árboles poco profundos.
objectives =
    - decir cómo elige sus cortes un árbol de regresión, y qué hace la profundidad;
    - explicar por qué una media de árboles ruidosos supera a uno solo;
    - resolver una ronda de boosting;
    - decir por qué hay que detener el boosting, y el bagging no.

setting-rounds = Número de árboles del bagging y de rondas del boosting
setting-rate = Tasa de aprendizaje del boosting, ν
setting-depth = Profundidad de los árboles del boosting
setting-seed = Semilla de las filas sintéticas y del remuestreo

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
residual-axis = Residuo
legend-rows = Filas de entrenamiento
legend-model = Ajuste
boosting-training = Boosting, entrenamiento
boosting-validation = Boosting, validación
bagging-validation = Bagging, validación
best-round = Mejor ronda

section-tree = Un árbol
    .question = ¿Se puede predecir un número con preguntas de sí o no?
    .text =
        { $own ->
            [yes] Predecimos `{ $target }` a partir de `{ $feature1 }`.
           *[no] Nuestras filas son sintéticas: una curva cúbica más ruido. A la larga, ningún modelo puede tener un RMSE menor que el del ruido, { $noise }.
        } Entrenamos con { $n } filas, validamos con { $n_validation } y guardamos { $m } para el test.

        Un **árbol de regresión** corta las filas en dos por cierta $x$, y vuelve a cortar cada parte. Una parte que ya no se corta es una **hoja**, y predice la media de sus filas. Cada corte es el que deja la menor suma de cuadrados:

        @squares

        Sin cortar, $S = { $before }$. El mejor corte la deja en { $after }.
chart-tree = Cada escalón es una hoja. Un árbol poco profundo no tiene escalones suficientes para seguir una curva: es sesgo. Uno profundo tiene casi un escalón por fila, ruido incluido: es varianza.
    .title = Un árbol de profundidad máxima { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Profundidad
    .frame = Hojas: { $leaves }. El RMSE de entrenamiento es { $training } y el de validación, { $validation }.

section-bagging = El bagging
    .question = ¿Pueden muchos árboles sobreajustados formar un buen modelo?
    .text =
        Pueden superar a uno solo, si se equivocan de maneras distintas. Saca { $n } filas del conjunto de entrenamiento, con reemplazo, de modo que unas salgan repetidas y otras no salgan. Es una muestra **bootstrap**. Haz crecer un árbol completo $T_b$ en cada una de $B$ muestras así, y promédialos. Eso es el **bagging**:

        @bagging

        En $x = { $x }$, los tres primeros árboles dan:

        @bagging-worked

        Un **bosque aleatorio** puede además limitar cada corte a unas pocas variables sacadas al azar, para que los árboles difieran más. Con una sola variable, es bagging sin más.
chart-bagging = Cada árbol persigue las filas que le han tocado, y la media suaviza esos saltos. No puede eliminarlos, porque todos los árboles salen de las mismas filas.
    .title = Bagging, con B = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Árboles, B
    .frame = El RMSE de validación es { $validation }.

section-boosting = El boosting
    .question = ¿Y si cada árbol aprendiera de los errores de los anteriores?
    .text =
        Empieza con un modelo $F_0$ que responde siempre la media. En la ronda $k$, calcula lo que aún le falta a cada fila, su **residuo**. Ajusta un árbol pequeño $T_k$ a los residuos y súmalo multiplicado por una fracción $ν$, la **tasa de aprendizaje**:

        @boosting

        Para la primera fila de entrenamiento, en la primera ronda:

        @residual-worked

        El primer árbol pone esa fila en una hoja cuyo residuo medio es { $step }, así que:

        @round-worked

        Se llama **boosting del gradiente** porque el residuo es la dirección de descenso del error cuadrático. Con el gradiente negativo de la pérdida logarítmica en su lugar, el mismo bucle clasifica.

        @gradient

section-rounds = Ronda a ronda
    .question = ¿Cómo se forma una curva sumando árboles de profundidad { $depth }?
    .text = Ningún árbol intenta ajustar los datos. Cada uno ajusta solo lo que la suma de los anteriores ha dejado sin explicar.
chart-boosting = El primer panel muestra los residuos antes de esta ronda y el árbol que se les ajusta. El segundo, la suma tras añadir ese árbol multiplicado por { $rate }. Cuando a los residuos ya no les queda ningún patrón, los árboles siguientes solo pueden ajustar ruido.
    .tree = El árbol de la ronda { $at }
    .total = La suma tras la ronda { $at }
    .x = { x-axis }
    .slider = Ronda
    .frame = El RMSE de entrenamiento es { $training } y el de validación, { $validation }.

section-stopping = Cuándo parar
    .question = ¿Siempre es mejor tener más árboles?
    .text =
        En el bagging no hacen daño, porque una media solo se va estabilizando. En el boosting, cada árbol hace el modelo más flexible. Por eso vigilamos el error de validación y conservamos las rondas hasta su punto más bajo. Es la **parada temprana**. Aquí es la ronda { $best }, con { $best_error }. { $overfits ->
            [yes] En la ronda { $rounds } ha subido a { $last_error }.
           *[no] En la ronda { $rounds } vale { $last_error }, así que esta ejecución apenas ha empezado a sobreajustar.
        }
chart-error-by-round = El error de entrenamiento del boosting nunca sube, así que no puede decirnos cuándo parar.
    .title = El error según el número de árboles
    .x = Árboles
    .y = RMSE

section-test = La evaluación
    .question = ¿Hacen nuestros bucles lo mismo que la biblioteca?
    .text = A grandes rasgos, sí. La biblioteca saca otras muestras. Su boosting agrupa cada variable en intervalos para ir más deprisa, hace crecer los árboles por hojas y no por niveles, y evita las hojas demasiado pequeñas. Así que sus errores no tienen por qué coincidir con los nuestros. Sin `trees`, busca ella sola la mejor ronda.
table-test = En las { $m } filas de test
    .columns = Modelo | Árboles | RMSE
    .rows = Un árbol completo | Nuestro bagging | Bosque de aula | Nuestro boosting | Boosting de aula

summary =
    - Un árbol predice la media de una hoja. Su profundidad cambia sesgo por varianza.
    - El bagging promedia árboles profundos que han crecido por separado, y reduce la varianza.
    - El boosting suma árboles poco profundos uno tras otro, cada uno ajustado a los residuos, y reduce el sesgo.
    - Elige el número de rondas del boosting con datos de validación. Una tasa menor necesita más rondas.

exercise-1 = ¿Qué parte de las { $n } filas de entrenamiento deja fuera, de media, una muestra bootstrap?
    .answer = Una fila se libra de una extracción con probabilidad $1 - 1 / n$, y de todas, con $(1 - 1 / n)^n$. Es el { $left_out } %.
exercise-2 = Supón que cada árbol ajustara exactamente el residuo de una fila. Con $ν = { $rate }$, ¿cuánto quedaría de él tras diez rondas?
    .answer = Cada ronda deja una parte $1 - ν$, así que diez dejan el { $left } %.
exercise-3 = ¿Qué predice cada uno de los tres modelos para una $x$ muy superior a la mayor del conjunto de entrenamiento?
    .answer = Lo mismo que para esa $x$ máxima. Todos los árboles la mandan a su última hoja, así que ninguno puede prolongar una tendencia.
exercise-4 = Tienes cien ordenadores. ¿Qué método puede hacer crecer todos sus árboles a la vez?
    .answer = El bagging, cuyos árboles no saben nada unos de otros. Un árbol del boosting necesita los residuos de todos los anteriores.
