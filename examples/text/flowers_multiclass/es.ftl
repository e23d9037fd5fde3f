introduction = Con tres clases ya no hay una única positiva. Cada clase tiene su precisión y su recall, y hay tres maneras de reducirlos a un solo número. Después entrenaremos dos modelos que eligen entre varias clases.
objectives =
    - leer una matriz de confusión de cualquier tamaño;
    - calcular la precisión, el recall y el F1 de cada clase;
    - elegir entre las medias macro, ponderada y micro;
    - explicar softmax y «uno contra el resto».

setting-flowers = Número de flores sintéticas
setting-c = La C de las regresiones logísticas; cuanto menor, más se penalizan los pesos
setting-seed = Semilla de las flores sintéticas y de la división

class-names =
    rose | { rose }
    tulip | { tulip }
    daisy | { daisy }
    other | otra
rose = rosa
tulip = tulipán
daisy = margarita
case = { $own ->
        [yes] fila
       *[no] flor
    }
cases = { $own ->
        [yes] filas
       *[no] flores
    }
word-accuracy = Aciertos
macro = Media macro
weighted = Media ponderada
one-vs-rest = Uno contra el resto

section-matrix = Una matriz más grande
    .question = ¿Qué flor se confunde con cuál?
    .text =
        Un modelo pone nombre a diez flores: tres rosas, cuatro tulipanes y tres margaritas. Con $N$ clases, la matriz de confusión tiene $N$ filas y $N$ columnas. Los aciertos siguen en la diagonal:

        @accuracy
chart-confusion-matrix = Cada casilla fuera de la diagonal es un tipo de error. Lee la última fila: una margarita se tomó por rosa. Lee la última columna: ninguna otra flor se tomó por margarita.

section-classes = Clase por clase
    .question = ¿Qué es una falsa alarma cuando hay tres clases?
    .text =
        Elige una clase como positiva y junta las demás. Tomemos la rosa. Su casilla de la diagonal es TP = 2. El resto de su columna es FP = 2, y el resto de su fila, FN = 1. Su precisión $P$, su recall $R$ y su F1 salen como siempre:

        @rose
chart-against-the-rest = Las mismas diez flores, tres veces. Cada error aparece en dos sitios: como caso que se escapa de su clase real y como falsa alarma de la clase que se le dio.
table-classes = Cada clase contra el resto
    .columns = Clase | Precisión | Recall | F1 | Flores
    .rows = { rose } | { tulip } | { daisy }

section-averages = Tres medias
    .question = ¿Cómo se convierten tres precisiones en una?
    .text =
        La media **macro** da un voto a cada clase:

        @macro

        La **ponderada** da a cada clase tantos votos como flores tiene, $m_k$:

        @weighted

        La **micro** suma primero los recuentos y divide una sola vez:

        @micro

        Cada flor recibe exactamente una respuesta, así que la media micro no es más que la tasa de aciertos. El recall y el F1 se promedian de las mismas tres maneras.
table-averages = Las medias de las diez flores
    .columns = Media | Precisión | Recall | F1
    .rows = Macro | Ponderada | Micro

section-rare = Cuando una clase es rara
    .question = ¿Importa qué media demos?
    .text = Apenas, mientras las clases sean de tamaño parecido. Pero imagina un modelo que reconoce nueve de cada diez rosas y tulipanes, y solo dos de las diez margaritas. Haz ahora que abunden más las rosas y los tulipanes. Si una clase rara importa tanto como las demás, la media macro es la que te avisará de que falla.
chart-rare = Las barras no cambian, y la media macro tampoco. La ponderada sube hacia las clases abundantes, hasta que las margaritas casi desaparecen de ella.
    .title = { $at } rosas, { $at } tulipanes y 10 margaritas
    .y = Recall
    .slider = Rosas, y tulipanes
    .frame = El recall macro es { $macro_at }, y el ponderado, { $weighted_at }.

section-softmax = Softmax y uno contra el resto
    .question = ¿Cómo elige una regresión logística entre más de dos clases?
    .text =
        Una manera es **uno contra el resto**: entrenar un modelo de dos clases para cada clase y quedarse con el más seguro. La otra es entrenarlos juntos. Cada clase recibe una puntuación lineal $z_k$, y la función **softmax** las convierte en probabilidades que suman 1:

        @softmax

        Entrenamos los dos con { $n_train } { $own ->
            [yes] filas de tu tabla
           *[no] flores sintéticas, descritas por el largo y el ancho de sus pétalos
        }. La { case } de test con la que más duda softmax tiene $x_1 = { $x1 }$ y $x_2 = { $x2 }$.
table-softmax = El softmax de esa { case }
    .columns = Clase | Puntuación, z | exp(z) | Probabilidad
softmax-worked =
    Divide cada exponencial entre la suma de todas. Para la primera clase:

    @softmax-worked

section-regions = Los dos modelos, comparados
    .question = ¿Trazan las mismas fronteras?
    .text = Cada punto del plano es para la clase de mayor puntuación. Como las puntuaciones son lineales, en los dos modelos las fronteras son rectas. No tienen por qué ser las mismas, porque «uno contra el resto» ajusta cada puntuación sin mirar las demás.
chart-decision-regions = El color de fondo es la clase predicha, y las marcas son las { $m } { cases } de test. Una marca sobre el fondo de otra clase es un error.
    .x = { $own ->
            [yes] { $feature1 }
           *[no] Largo del pétalo (cm)
        }
    .y = { $own ->
            [yes] { $feature2 }
           *[no] Ancho del pétalo (cm)
        }
table-compare = En las { cases } de test, con intervalos del 95 %
    .columns = Métrica | Softmax | Uno contra el resto
    .rows = Tasa de aciertos | F1 macro | Log loss
verdict =
    La prueba de McNemar mira las { cases } que solo acierta uno de los modelos, y pregunta si el azar podría explicar el reparto. { $softmax_wins ->
        [yes] Aquí no podría: softmax acierta más.
       *[no] { $rest_wins ->
        [yes] Aquí no podría: «uno contra el resto» acierta más.
       *[no] Aquí sí podría, de modo que estos datos no demuestran que ninguno acierte más.
    }
    }

summary =
    - El recall de una clase se lee en su fila de la matriz, y la precisión, en su columna.
    - La media macro trata igual a las clases. La ponderada trata igual a los ejemplos, y la micro es la tasa de aciertos.
    - Da la media macro cuando importen las clases raras, y mira además las clases una a una.
    - Softmax entrena todas las clases juntas, y «uno contra el resto», un modelo para cada una.

exercise-1 = Con la matriz de las diez flores, calcula la precisión y el recall del tulipán.
    .answer = Su casilla de la diagonal vale 3. Su columna suma 4, y su fila también. La precisión es { $precision_tulip }, y el recall, { $recall_tulip }.
exercise-2 = La precisión de la margarita es perfecta. ¿Es perfecto el modelo con las margaritas?
    .answer = No. Todo lo que llama margarita lo es, pero se le escapa una de las tres. Su recall es { $recall_daisy }, y su F1, { $f1_daisy }.
exercise-3 = El recall ponderado es { $recall_weighted }, igual que la tasa de aciertos. ¿Es casualidad?
    .answer = No. El recall de una clase es su TP entre $m_k$, y su peso es $m_k / m$. El $m_k$ se cancela, y queda la suma de la diagonal entre $m$.
exercise-4 = Suma 5 a las { $classes } puntuaciones de la tabla del softmax. ¿Qué probabilidad tiene la primera clase?
    .answer = Sigue siendo { $p_first }. Todas las exponenciales se multiplican por $e^5$, que se cancela. Solo importan las diferencias entre puntuaciones.
