introduction = Un modelo puede acertar 99 veces de cada 100 y no servir para nada. Con pacientes inventados, tan pocos que se cuentan a mano, veremos qué esconde la tasa de aciertos y qué métricas lo sacan a la luz.
objectives =
    - reconocer cuándo engaña la tasa de aciertos;
    - rellenar una matriz de confusión y obtener de ella la precisión, el recall y el F1;
    - prever cómo les afecta mover el umbral;
    - puntuar una probabilidad con el log loss.

setting-tp = Enfermos que la prueba detecta
setting-fn = Enfermos que se le escapan
setting-fp = Sanos a los que da por enfermos
setting-tn = Sanos a los que da por sanos
setting-threshold = Probabilidad a partir de la cual la respuesta es positiva

class-names =
    ill | enfermo
    healthy | sano
word-accuracy = Tasa de aciertos
word-precision = Precisión
word-right = aciertos
word-all = casos
word-positive = positivo
word-negative = negativo
found = Detectados, TP
missed = Escapados, FN
false-alarms = Falsas alarmas, FP
plain-mean = Media aritmética
flagged-zone = Se dan por enfermos

section-accuracy = La trampa de la tasa de aciertos
    .question = ¿Es buena nota acertar el 99 %?
    .text =
        Cierta enfermedad afecta a una persona de cada cien. Nuestro primer modelo ni las mira: a todas les dice que están sanas. Su **tasa de aciertos** (accuracy), la proporción de respuestas correctas, es espléndida:

        @accuracy
chart-people = El único error del modelo es justo la persona que tenía que encontrar. Cuando una clase es rara, la tasa de aciertos mide sobre todo lo rara que es.
    .title = Cien personas
table-accuracy = El modelo que siempre dice «sano»
    .columns = Tasa de aciertos | Enfermos detectados

section-matrix = La matriz de confusión
    .question = ¿De cuántas maneras puede fallar una prueba?
    .text =
        De dos. Llamamos **positiva** a la clase que buscamos: aquí, estar enfermo. Cada respuesta cae entonces en uno de cuatro grupos. Para una prueba que sí mira, con $m = { $patients }$ pacientes:

        - **verdaderos positivos**, TP = { $tp }: enfermos detectados;
        - **falsos negativos**, FN = { $fn }: enfermos que se escapan;
        - **falsos positivos**, FP = { $fp }: sanos que reciben una falsa alarma;
        - **verdaderos negativos**, TN = { $tn }: sanos reconocidos como tales.

        Los dos errores no hacen el mismo daño. Uno manda a un sano a otra revisión, y el otro manda a un enfermo a casa. La tasa de aciertos los mete en el mismo saco:

        @accuracy-of-counts
chart-confusion-matrix = Las filas son la realidad, y las columnas, lo que dijo la prueba. Los aciertos ocupan la diagonal. Los enfermos que se escapan quedan arriba a la derecha, y las falsas alarmas, abajo a la izquierda.
    .title = Una prueba con { $patients } pacientes

section-rates = Precisión y recall
    .question = ¿Puedo fiarme de una alarma? ¿Y suena para todos los enfermos?
    .text =
        La **precisión** contesta a lo primero. Solo mira las alarmas, que son la columna izquierda de la matriz:

        @precision

        El **recall**, o sensibilidad, contesta a lo segundo. Solo mira a los enfermos, la fila de arriba:

        @recall

        Ninguna de las dos usa TN, así que una multitud de sanos fáciles no las infla. Si un modelo no da ninguna alarma, su precisión es 0 / 0: no vale cero, sino que no está definida.
chart-shares = Los detectados son los mismos en las dos barras. Lo que cambia es el error con el que se comparan.
    .precision = Precisión: de las alarmas
    .recall = Recall: de los enfermos
    .x = Pacientes
table-rates = Las dos métricas de la prueba
    .columns = Precisión | Recall

section-f1 = El F1
    .question = ¿Puede un solo número valer por las dos?
    .text =
        Por separado, cualquiera de las dos es fácil de ganar. Si avisas a todos, el recall es perfecto. Si avisas solo al caso más claro, seguramente lo será la precisión. La media aritmética premiaría ambos trucos; por eso el **F1** usa la media armónica, que se queda cerca de la menor. En nuestra prueba:

        @f1
chart-f1 = El F1 solo toca la media aritmética donde el recall iguala a la precisión. En el resto va por debajo, y cae a 0 con el recall.
    .title = Con una precisión de { $at }
    .x = Recall
    .y = Puntuación combinada
    .slider = Precisión
    .frame = Con un recall de 0,1, la línea de puntos, la media aritmética es { $mean_at } y el F1, { $f1_at }.
table-timid = Un modelo tímido: hay diez enfermos y solo avisa a uno de ellos
    .columns = Precisión | Recall | Media | F1

section-threshold = El umbral de decisión
    .question = ¿Quién decide que con 0,5 ya basta?
    .text =
        Tú. Casi todos los clasificadores dan una probabilidad $ŷ$, y un **umbral** $t$ la convierte en respuesta:

        @decision

        Cinco pacientes nuevos reciben 0,9; 0,7; 0,45; 0,3 y 0,1. Están enfermos el primero, el segundo y el cuarto. Con $t = { $threshold }$, el tercero { $third_flagged ->
            [yes] alcanza el umbral y se le da por enfermo
           *[no] no llega al umbral y se le da por sano
        }, y el número de alarmas es { $flagged }.

        Bajar el umbral solo puede añadir alarmas: el recall nunca baja, y la precisión suele hacerlo. Elígelo con datos de validación, igual que cualquier otro hiperparámetro.
chart-thresholds = Los pacientes y sus probabilidades no se mueven. Solo lo hace la línea, y a quien queda sobre ella o a su derecha se le da por enfermo.
    .title = Cinco pacientes, con el umbral en { $at }
    .x = Probabilidad predicha de estar enfermo
    .slider = Umbral
    .frame = Alarmas: { $flagged_at }. Precisión: { $precision_at }. Recall: { $recall_at }.
table-thresholds = Un modelo, tres umbrales
    .columns = Umbral | Alarmas | Precisión | Recall

section-log-loss = El log loss
    .question = ¿Vale lo mismo acertar dudando que acertar con seguridad?
    .text =
        Hasta aquí hemos contado decisiones, sin atender a lo seguro que estaba el modelo. El **log loss**, o entropía cruzada, sí lo tiene en cuenta, y eso importa cuando se usa la propia probabilidad, por ejemplo para ordenar una lista de espera. Con $y = 1$ para un caso positivo e $y = 0$ para uno negativo:

        @log-loss

        De $L$ siempre queda un solo término: menos el logaritmo de la probabilidad que se dio a la verdad. Para un enfermo con $ŷ = 0,99$:

        @log-loss-worked
chart-log-loss = Los puntos son las tres respuestas de la tabla. La tasa de aciertos no distingue las dos de la derecha, pero la dudosa pierde { $times } veces más. A la izquierda, fallar con seguridad no tiene techo.
    .title = La pérdida de una respuesta
    .x = Probabilidad dada a la clase real
    .y = Pérdida, L
table-log-loss = Tres respuestas para un paciente enfermo
    .columns = Probabilidad | Acierta con 0,5 | Pérdida

summary =
    - Con una clase rara, un modelo que no hace nada tiene una tasa de aciertos alta.
    - La matriz de confusión separa los casos que se escapan de las falsas alarmas.
    - La precisión es la parte de las alarmas que acierta. El recall es la parte de los positivos que se detecta.
    - El F1 solo es alto si lo son las dos.
    - El umbral cambia un error por el otro, y el log loss juzga las propias probabilidades.

exercise-1 = Una segunda prueba da por enfermos a los { $patients } pacientes. Calcula su recall, su precisión y su F1.
    .answer = No se le escapa nadie, así que su recall es 1. Su precisión es { $ill } / { $patients } = { $flag_all_precision }, la proporción de enfermos, y su F1, { $flag_all_f1 }.
exercise-2 = La primera prueba se aplica a los mismos enfermos, mezclados con diez veces más sanos, y da la alarma a la misma proporción de sanos. ¿Qué recall y qué precisión tiene?
    .answer = El recall no depende de los sanos, y sigue en { $recall }. Las falsas alarmas suman { $screening_alarms }, y la precisión es { $tp } / ({ $tp } + { $screening_alarms }) = { $screening_precision }. La precisión depende de la población, además de la prueba.
exercise-3 = Con los cinco pacientes, ¿cuántas alarmas dan el mejor F1?
    .answer = Las de las { $best_flagged } probabilidades más altas. Así se detecta a todos los enfermos a cambio de una falsa alarma, y el F1 es { $best_f1 }.
exercise-4 = Calcula el log loss de los cinco pacientes. ¿Es mejor que responder siempre 0,5?
    .answer = Las probabilidades dadas a la verdad son 0,9; 0,7; 0,55; 0,3 y 0,9. La media de sus logaritmos, cambiada de signo, es { $five_loss }. Es mejor que $\ln 2 = { $coin_loss }$, la pérdida de responder siempre 0,5.
