introduction = Un resultado solo es honesto si sus filas no han influido en el modelo. Vamos a saltarnos esa regla de tres maneras, a medir cuánto engaña cada una y a terminar con una rutina que la respeta.
objectives =
    - decir para qué sirven los conjuntos de entrenamiento, validación y test;
    - explicar por qué elegir el modelo con el test lo echa a perder;
    - descubrir una fuga en el preprocesado y cerrarla con un pipeline;
    - seguir cuatro pasos que llevan de los datos a un resultado honesto.

setting-degrees = Mayor grado de polinomio entre los que se elige
setting-columns = Número de columnas de ruido
setting-keep = Cuántas de esas columnas se conservan
setting-seed = Primera semilla de las divisiones y de los datos sintéticos

case = { $own ->
        [yes] caso
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumores
    }
training = Entrenamiento
validation = Validación
test = Test
word-optimism = Optimismo
word-new = nuevos
word-training = entren.
word-all = todas
word-accuracy = Tasa de aciertos
on-validation = Elegido con la validación
on-test = Elegido con el test
honest-report = Un resultado honesto
after-split = Selección tras dividir
before-split = Selección antes de dividir
coin = La verdad: una moneda

section-parts = Tres partes, tres tareas
    .question = ¿Cómo saber hoy qué tal funcionará mañana un modelo?
    .text =
        No con las filas de las que ha aprendido: sería poner en el examen los ejercicios de clase. Escondemos algunas filas para que hagan de futuro. Como además hay decisiones que tomar, por ejemplo qué modelo usar, escondemos dos grupos. Estos son { $own ->
            [yes] los casos de tu tabla
           *[no] los registros de unos tumores de mama
        }, barajados y repartidos 60 / 20 / 20:

        @parts
table-parts = Para qué sirve cada parte
    .columns = Parte | Tarea | Se usa
    .cells =
        Entrenamiento | Ajustar los pesos | En cada ajuste
        Validación | Elegir el modelo | En cada decisión
        Test | Dar el resultado | Una vez, al final
chart-three-way-split = Ninguna fila está en dos partes. El test no interviene en ninguna decisión, y por eso su resultado merece contarse.
    .x = Número de { cases }

section-choosing = Elegir con el test
    .question = ¿Por qué no prescindir de la validación y quedarse con lo que mejor salga en el test?
    .text =
        Porque quien gana un concurso es en parte bueno y en parte afortunado, y con datos nuevos solo se repite lo primero.

        Tomemos puntos sintéticos alrededor de una cúbica: 60 para entrenar, 20 para validar y 20 para el test. Ajustamos polinomios de grado 1 a { $degrees } y nos quedamos con el de menor error absoluto medio $E$ en el test. Después generamos 500 puntos nuevos para ver su error verdadero. En el primer intento gana el grado { $first_degree }:

        @optimism

        Un intento no demuestra nada, así que lo repetimos { $repeats } veces. Probamos también a elegir con la validación y dar el error de test de esa elección.
chart-test-optimism =
    { $test_flatters ->
        [yes] Al elegir con el test se declara un error demasiado bajo: su intervalo queda a la derecha del cero.
       *[no] Aquí, elegir con el test no ha engañado de forma clara. Cuantos menos rivales igualados, menos suerte hay que escoger.
    } { $validation_is_fair ->
        [yes] Al elegir con la validación no se aprecia ese sesgo.
       *[no] Elegir con la validación no tiene sesgo en teoría, aunque aquí su intervalo no incluye el cero, como le pasa a uno de cada veinte.
    }
    .title = Optimismo medio en { $repeats } intentos
    .x = Error verdadero − error declarado, con su intervalo del 95 %

section-scaling = Una fuga pequeña: escalar primero
    .question = ¿Puede colarse el test antes incluso de que haya modelo?
    .text =
        Sí. Una **fuga de datos** es cualquier camino por el que las filas apartadas influyen en el entrenamiento. El más corriente es el escalador, que reescribe cada variable con su media $μ$ y su desviación típica $σ$:

        @scaling

        Esos dos números se aprenden de los datos, como cualquier peso. Esta es la primera variable del primer { case } de test, escalada solo con las filas de entrenamiento y, después, con todas:

        @scaling-worked
chart-scaling = Esto es lo que se fuga: incluir las filas de test desplaza así la media de cada variable. El escalador no ve las clases, de modo que no tiene respuestas que soplar, y el daño suele ser leve.
    .title = Cuánto mueve el test las medias
    .x = Variable
    .y = Cambio, en desviaciones típicas
table-scaling = Una regresión logística en el test
    .columns = Escalador ajustado con | Tasa de aciertos | Log loss
    .rows = Todas las filas | El entrenamiento
scaling-leak = Este código tiene una fuga, porque escala y luego divide:
scaling-fix = Este no. Un **pipeline** ajusta todos sus pasos con las filas que recibe, y con ninguna más:

section-selecting = Una fuga grande: seleccionar primero
    .question = ¿Puede parecer que un modelo adivina el cara o cruz?
    .text =
        El mismo descuido hace daño de verdad cuando el paso mira las clases. Creamos una tabla de 100 filas, con { $columns } columnas de números aleatorios y una clase repartida al azar. Ningún modelo puede aspirar a más de 0,5.

        Ahora conservamos las columnas que mejor casan con la clase, { $keep } en total, y solo entonces partimos las filas por la mitad. { $selects ->
            [yes] Algunas casan por casualidad, y las filas de test han ayudado a escogerlas.
           *[no] Esta vez se conservan todas, así que no se escoge nada y nada puede fugarse.
        } En la primera tabla, el test da:

        @selection-worked
chart-selection-optimism = Cada una de las { $tables } tablas de ruido se evalúa de las dos maneras. La tasa de aciertos media es { $leaky_mean } si las columnas se seleccionan antes de dividir, y { $honest_mean } si se hace después. Toda habilidad a la derecha de la línea discontinua es un espejismo.
    .title = Aciertos con puro ruido
    .x = Tasa de aciertos en el test
    .y = Parte de las tablas (%)
selection-leak = La fuga:
selection-fix = Y el mismo remedio:

section-workflow = Un flujo de trabajo sin fugas
    .question = ¿En qué orden hay que hacerlo todo?
    .text =
        Estos son los cuatro pasos, con 200 puntos nuevos alrededor de la cúbica:

        - **Aparta** una quinta parte de las filas, { $n_held }, antes de mirar nada.
        - **Elige** por validación cruzada con las otras { $n_rest }: cada quinta parte hace de validación por turno, como explica la lección siguiente. Gana el grado { $chosen }, con una raíz del error cuadrático medio (RMSE) de { $chosen_error }.
        - **Reajusta** ese grado con las { $n_rest } filas.
        - **Evalúa** una sola vez con el test y cuenta lo que salga. El RMSE es { $test_error }.

        El ruido de estos puntos tiene desviación típica { $noise }, así que a la larga ningún modelo puede bajar de ahí. Un test de { $n_held } filas puede caer a un lado o al otro.
chart-workflow = La elección se basa solo en esto. Las filas de test no aparecen por ninguna parte.
    .title = La elección del grado
    .x = Grado

summary =
    - Ajusta con el entrenamiento, elige con la validación e informa con el test.
    - Un resultado que ha servido para elegir es optimista.
    - Cualquier paso que aprenda de los datos puede tener fugas, sobre todo si ve el objetivo.
    - Divide primero, y mete todos esos pasos en un pipeline.

exercise-1 = Rellenas cada valor ausente con la media de su columna y después divides. ¿Hay fuga? ¿Y si sustituyes una columna por su logaritmo?
    .answer = En el primer caso sí, porque la media se aprende de todas las filas. En el segundo no: cada valor se transforma por su cuenta y no se aprende nada.
exercise-2 = Una columna de ruido tiene un 5 % de probabilidad de parecer relacionada con la clase. De { $columns } columnas así, ¿cuántas esperarías que lo parecieran?
    .answer = 0,05 × { $columns } = { $by_chance }. Cuantas más columnas explores, más convincentes serán las mejores casualidades.
exercise-3 = ¿Cuántos polinomios se ajustan en los cuatro pasos, y cuántos llegan a ver las filas de test?
    .answer = Cinco por cada uno de los { $degrees } grados, más el reajuste: { $fits } en total. Solo el último ve las filas de test.
exercise-4 = El error de test, { $test_error }, te decepciona, y pruebas otros modelos hasta que mejora. ¿Qué puedes contar?
    .answer = Esa última cifra ya no vale como honesta. El test se ha convertido en un conjunto de validación, y para un resultado honesto hacen falta filas sin estrenar.
