introduction = La validación cruzada sirve para cualquier modelo. Aquí escribimos su bucle para una red neuronal pequeña, donde es fácil equivocarse en una cosa: cada partición necesita una red nueva.
objectives =
    - describir una red con una capa oculta, y su pérdida;
    - distinguir una época de un lote;
    - escribir el bucle de K particiones sin que se cuele nada de una a otra;
    - dar un resultado con su dispersión.

setting-folds = Número de particiones, K
setting-hidden = Número de neuronas ocultas
setting-epochs = Número de pasadas por las filas de entrenamiento
setting-rate = Tasa de aprendizaje de Adam, α
setting-seed = Semilla de las particiones; la de cada red es esta más el número de su partición

case = { $own ->
        [yes] caso
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumores
    }
fold = Partición
mean = Media
sd = Desviación típica
first-validation = Validación de la partición 1

section-network = La red
    .question = ¿Qué es lo que vamos a poner a prueba?
    .text =
        { $own ->
            [yes] La tabla tiene { $n } casos de { $classes } clases.
           *[no] Los datos son { $n } tumores de mama de Wisconsin, benignos o malignos.
        } Un **perceptrón multicapa** recibe las variables escaladas $x$ de un { case }; aquí hay { $features }. Su **capa oculta** calcula con ellas { $hidden } { $hidden ->
            [one] suma ponderada
           *[other] sumas ponderadas
        } y pone a cero lo que salga negativo, una regla llamada ReLU. Una segunda capa da a cada clase una puntuación $z_k$, y la función **softmax** las convierte en probabilidades:

        @network

        En total hay { $weights } pesos que aprender. Se entrenan con la **entropía cruzada**: menos el logaritmo de $p_y$, la probabilidad dada a la clase real. Para el { case } de validación que peor se le da a nuestra primera red:

        @loss
chart-true-class = Un { case } situado a la derecha es uno que la red acierta con seguridad. Cuanto más a la izquierda, mayor es su pérdida.
    .title = Lo que la primera red da a la clase real
    .x = Probabilidad de la clase real
    .y = Parte de los { cases } (%)

section-loop = Una red nueva en cada partición
    .question = ¿Por qué no seguir entrenando la misma?
    .text =
        Porque se acordaría. Las filas que validan la partición 2 son de entrenamiento en la 1, así que una red reutilizada se examinaría de lo que ya ha estudiado. Por eso cada partición parte de pesos aleatorios nuevos y ajusta su propio escalador.

        El entrenamiento recorre las filas en **lotes** de hasta { $batch }, y una pasada completa es una **época**. Tras cada lote, el método **Adam** mueve cada peso en contra de $\hat g$, una media móvil de su gradiente. Divide por la raíz de $\hat v$, una media móvil del gradiente al cuadrado, para que todos los pesos avancen a un ritmo parecido:

        @update

        En la primera partición, con $α = { $rate }$, la pérdida es { $first_loss } en la primera época y { $last_loss } en la última.
chart-loss-by-epoch = Una línea por red. Ninguna empieza donde lo dejó otra. Es la pérdida en las filas de entrenamiento: dice si el entrenamiento funciona, no cómo le irá a la red con { cases } nuevos.
    .title = Pérdida de entrenamiento por época
    .x = Época
    .y = Entropía cruzada

section-estimate = La estimación
    .question = Entonces, ¿qué tal es este tipo de red?
    .text =
        Cada red clasifica la partición que no ha visto. La primera acierta { $right } de sus { $m } { cases }. Damos la tasa de aciertos media de las { $folds } y la desviación típica:

        @accuracy

        Esto describe la receta, no una red concreta. Para ponerla en uso, entrena una más con todas las filas.
chart-accuracy-by-fold = Un solo { case } mueve la tasa de aciertos de una partición cerca de { $one_case }, así que los saltos pequeños dicen poco.
table-folds = Tasa de aciertos en la validación de cada partición
    .columns = Partición | Semilla de la red | Tasa de aciertos

summary =
    - Todo lo que aprende, incluido el escalador, empieza de cero en cada partición.
    - Que baje la pérdida de entrenamiento no prueba nada sobre filas nuevas.
    - Da la media con su dispersión: aquí, { $mean } ± { $sd }.
    - K particiones cuestan K entrenamientos. Cuando uno solo dura días, lo normal es conformarse con un único conjunto de validación.

exercise-1 = La primera red se entrena con { $n_train } filas, en lotes de { $batch }, durante { $epochs } épocas. ¿Cuántas veces se actualizan sus pesos?
    .answer = Al dividir { $n_train } entre { $batch } y redondear hacia arriba, sale { $batches } por época. En total, { $updates } actualizaciones.
exercise-2 = Comprueba que la red tiene { $weights } pesos.
    .answer = Cada neurona oculta tiene un peso por variable y un término independiente, y cada clase, un peso por neurona oculta y otro término independiente: ({ $features } + 1) × { $hidden } + ({ $hidden } + 1) × { $classes } = { $weights }.
exercise-3 = ¿Qué pérdida tiene una red que da la misma probabilidad a las { $classes } clases?
    .answer = Es $-\ln(1 / { $classes }) = { $even_loss }$. Una pérdida cercana a ese valor indica que aún se ha aprendido poco.
exercise-4 = Un compañero informa solo de la mejor partición, { $best }. ¿Qué tiene de malo?
    .answer = El mejor de { $folds } resultados suele ser también el más afortunado. Se ha escogido mirando las filas de validación, así que ya no estima nada. La cifra justa es la media, { $mean }.
