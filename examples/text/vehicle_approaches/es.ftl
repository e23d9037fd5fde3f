# The translation is model-written.

introduction = Hay más de una manera de separar dos clases: con una recta, por parecido, por distancia o a base de preguntas. Probamos siete con los mismos { cases }, miramos qué frontera traza cada una y nos preguntamos si sus resultados son de verdad distintos.
objectives =
    - reconocer un método por la forma de su frontera;
    - escribir una SVM en forma dual y ver dónde entra el kernel;
    - decir qué ajuste hace más flexible cada método;
    - comparar modelos en las mismas particiones sin confundir la suerte con el mérito.

setting-train = Número de filas de entrenamiento para los mapas
setting-gamma = Rapidez con que el parecido del kernel decae con la distancia, γ
setting-centres = Número de centros de k-medias
setting-neighbours = Número de vecinos que votan
setting-depth = Profundidad máxima del árbol

approach-logistic = Regresión logística
approach-svm = SVM lineal
approach-kernel = SVM con kernel
approach-k-means = K-medias, k = { $centres }
approach-neighbours = Vecinos, k = { $neighbours }
approach-tree = Árbol de profundidad { $depth }
approach-forest = Bosque aleatorio
verdict-better = mejor
verdict-worse = peor
verdict-unclear = no se sabe

section-linear = Fronteras rectas
    .question = ¿Qué tienen en común la regresión logística y una SVM lineal?
    .text =
        { $own ->
            [yes] Las variables son `{ $feature1 }` y `{ $feature2 }`.
           *[no] Nuestros clientes sintéticos tienen vehículo cuando sus ingresos y su edad suman más de 100, con algo de ruido. La frontera verdadera es, pues, una recta, y cualquier curva que encuentre un modelo es ruido.
        } Todos los mapas se aprenden de los mismos { $n } { cases }. Salvo en los árboles, las variables se normalizan para que ninguna pese más por sus unidades.

        Los dos métodos usan $z = w · x + b$. Con la clase como un signo $s = ±1$, solo se diferencian en la pérdida, logística en uno y bisagra en el otro:

        @two-losses
chart-regions-linear = El color de fondo es la clase que el modelo predice en cada punto. Sean cuales sean los datos, estos dos solo saben trazar una recta.
    .x = { income-axis }
    .y = { age-axis }

section-dual = La forma dual
    .question = ¿Se puede escribir una SVM sin sus pesos?
    .text =
        Los mejores pesos son siempre una mezcla de los { cases } de entrenamiento, con un multiplicador $α_i$ para cada uno:

        @dual-weights

        Al sustituir esto en el coste, buscar $w$ se convierte en buscar los multiplicadores. Es la **forma dual**, y la de partida se llama **primal**:

        @dual

        De nuestros { $n } multiplicadores, { $n_support } no son cero: son los vectores soporte. Las dos formas responden lo mismo en { $agreed } de los otros { $n_test } { cases }.
table-dual = Un problema resuelto de las dos formas, con variables normalizadas
    .columns = Forma | w₁ | w₂
    .rows = Primal | Dual, Σ α s x

section-kernel = Las funciones kernel
    .question = ¿Qué ganamos con la forma dual?
    .text =
        En ella los { cases } solo aparecen en productos $x_i · x_j$, que miden cuánto se parecen dos de ellos. Si cambiamos ese producto por otra medida de parecido, un **kernel**, el mismo método traza curvas. El kernel gaussiano vale 1 entre { cases } idénticos y decae con la distancia:

        @kernel

        Por ejemplo, las filas { $first } y { $second } distan { $gap1 } desviaciones típicas en una variable y { $gap2 } en la otra:

        @kernel-worked
chart-regions-kernel = Cada vector soporte vota por su clase, y su voto cuenta más cuanto más cerca está. Con una γ mayor, los votos son más locales y la frontera, más sinuosa.
    .x = { income-axis }
    .y = { age-axis }

section-distance = Guiarse por la distancia
    .question = ¿Por qué no preguntar sin más a los { cases } más parecidos?
    .text =
        Eso son los **k vecinos más próximos**: se buscan los $k$ { cases } de entrenamiento más cercanos y gana la mayoría. No hay nada que entrenar. La distancia entre los dos { cases } de antes es:

        @distance-worked

        {""}**K-medias** resume primero. Agrupa los { cases } en torno a $k$ centros sin mirar su clase, y después da a cada centro la clase mayoritaria de su grupo.
chart-regions-distance = Con k-medias, cada punto toma la clase del centro más cercano, así que la frontera está hecha de tramos rectos. Los vecinos votan de nuevo en cada punto y, cuantos menos son, más irregular queda la frontera.
    .x = { income-axis }
    .y = { age-axis }

section-trees = Árboles y bosques
    .question = ¿Bastan unas cuantas preguntas de sí o no?
    .text =
        Un **árbol de decisión** pregunta si una variable está por debajo de cierto valor, y vuelve a preguntar dentro de cada parte. Elige la pregunta que deja las partes menos mezcladas. Si una proporción $p$ de un grupo es positiva, su **impureza de Gini** es $G$, que vale 0 en un grupo puro. Para todo nuestro conjunto de entrenamiento:

        @gini-worked

        Un árbol profundo se aprende los { cases } de memoria. Un **bosque aleatorio** cultiva muchos, cada uno con una remuestra al azar, y los promedia para que sus casualidades se compensen.
chart-regions-trees = Cada pregunta es un corte paralelo a un eje, de modo que un árbol solo puede seguir una frontera inclinada a escalones. Un bosque dispone de muchos más escalones.
    .x = { income-axis }
    .y = { age-axis }

section-scores = ¿Cuál es el mejor?
    .question = ¿Son las diferencias algo más que suerte?
    .text =
        Repartimos los { $n_all } { cases } en diez **particiones**. Cada método se entrena con nueve y se evalúa con la décima, y así diez veces. Como todos usan las mismas particiones, podemos comparar cada uno con la regresión logística partición a partición. Si el intervalo de una diferencia incluye el 0, los datos no permiten distinguirlos.

        { $n_better ->
            [0] Ningún método es claramente mejor que la regresión logística
            [one] Un método es claramente mejor que la regresión logística
           *[other] Hay { $n_better } métodos claramente mejores que la regresión logística
        }, y { $n_worse ->
            [0] ninguno es claramente peor.
            [one] uno es claramente peor.
           *[other] { $n_worse } son claramente peores.
        }
chart-scores = Cada barra abarca las tasas de aciertos reales compatibles con las particiones. Que dos barras se solapen no zanja la comparación. La prueba pareada de la tabla afina más, porque compara dos métodos sobre las mismas filas.
    .title = Los siete enfoques
    .x = Tasa de aciertos, con su intervalo del 95 %
table-scores = Cada enfoque frente a la regresión logística
    .columns = Enfoque | Aciertos | Diferencia (intervalo del 95 %) | Veredicto

summary =
    - Cada familia tiene su tipo de frontera: recta, suave, a tramos o en escalera.
    - A la forma dual le basta el parecido entre pares de { cases }, y por eso un kernel puede curvar una SVM.
    - Una $γ$ mayor, más centros, menos vecinos o un árbol más profundo dan más flexibilidad, que sirve tanto para ajustar la señal como el ruido.
    - Compara los métodos en las mismas particiones. Si los datos no los distinguen, quédate con el más sencillo.

exercise-1 = Con $γ = { $gamma }$, ¿a qué distancia baja el kernel gaussiano a un medio?
    .answer = Cuando $γ d^2 = \ln 2$, es decir, a $d = { $half_distance }$ desviaciones típicas.
exercise-2 = ¿Cuántos de los { $n } { cases } de entrenamiento podría olvidar la SVM lineal sin cambiar ninguna predicción?
    .answer = Todos los de multiplicador cero: { $n } − { $n_support } = { $n_zero }.
exercise-3 = ¿En cuántas regiones, como mucho, puede dividir el plano un árbol de profundidad { $depth }?
    .answer = Cada nivel puede partir en dos todas las regiones, así que el máximo es { $most_leaves }.
exercise-4 = ¿Qué tasa de aciertos tiene en entrenamiento el vecino más próximo, con $k = 1$? ¿Qué te dice eso?
    .answer = Vale 1, salvo que dos { cases } idénticos sean de clases distintas, porque cada uno es su propio vecino más próximo. No dice nada sobre { cases } nuevos. Ejecuta la lección con `--neighbours 1` para ver la cifra honesta.
