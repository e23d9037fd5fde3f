introduction = Una matriz de confusión juzga un modelo con un solo umbral. Hay dos curvas que lo juzgan con todos a la vez, y así puedes comparar modelos antes de haber elegido ninguno.
objectives =
    - construir una curva ROC moviendo el umbral;
    - interpretar el AUC como una proporción de parejas;
    - leer una curva de precisión-recall y su precisión media;
    - comprobar si las probabilidades de un modelo significan lo que dicen.

setting-c = La C de la regresión logística; cuanto menor, más se penalizan los pesos
setting-threshold = Probabilidad a partir de la cual la respuesta es positiva
setting-test = Proporción de filas reservadas para el test
setting-seed = Semilla de la división

case = { $own ->
        [yes] caso
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumores
    }
positive = { $own ->
        [yes] positivo
       *[no] maligno
    }
negative = { $own ->
        [yes] negativo
       *[no] benigno
    }
word-in-order = parejas en orden
word-pairs = parejas
word-precision = Precisión
probability-axis = Probabilidad predicha de { positive }
threshold-line = Umbral

section-model = Un modelo, un umbral
    .question = { $own ->
            [yes] ¿Qué casos son positivos?
           *[no] ¿Qué tumores son malignos?
        }
    .text =
        { $own ->
            [yes] El modelo usa todas las variables elegidas de la tabla: { $features } en total.
           *[no] Wolberg, Street y Mangasarian tomaron { $features } medidas de los núcleos celulares en biopsias de mama. La clase que buscamos, y por tanto la positiva, es «maligno».
        } Entrenamos una regresión logística con { $n_train } { cases } y la probamos con { $m }. La división es **estratificada**: las dos partes tienen la misma mezcla de clases.

        El modelo da una probabilidad a cada { case }. Para empezar, damos la alarma a partir de { $threshold }.
chart-confusion-matrix = El modelo detecta { $tp } de { $n_positive } { positive }s, y da la alarma en { $fp } de { $n_negative } { negative }s. Con otro umbral saldría otra matriz.
table-counts = Los cuatro resultados
    .columns = TP | FN | FP | TN
table-report = Cada clase, por turno, como la que se busca
    .columns = Clase | Precisión | Recall | F1
    .rows = { positive } | { negative }

section-roc = La curva ROC
    .question = ¿Qué habría salido con cualquier otro umbral?
    .text =
        Resumamos una matriz en dos números. La **tasa de verdaderos positivos**, que es el recall, es la parte de los positivos que recibe una alarma. La **tasa de falsos positivos** es la parte de los negativos que la recibe. Con nuestro umbral:

        @rates

        Eso es un punto. Empieza con un umbral tan alto que no salte ninguna alarma, en (0; 0), y ve bajándolo. Cada positivo que rebasa es un paso hacia arriba, y cada negativo, uno a la derecha, hasta que saltan todas en (1; 1). El rastro es la **curva ROC**.
chart-roc-by-threshold = Todo lo que queda a la derecha del umbral, la línea discontinua, recibe una alarma, y la estrella es el punto resultante. Cuanto menos se solapan las clases, más se acerca la curva a la esquina superior izquierda.
    .slider = Umbral
    .frame = Con { $at }, TP = { $tp_at } de { $n_positive }, y FP = { $fp_at } de { $n_negative }.

section-auc = El área bajo la curva
    .question = ¿Qué cuenta en realidad el AUC?
    .text =
        Empareja un { case } { positive } con uno { negative }. La pareja está en orden si el { positive } tiene la probabilidad más alta, y un empate cuenta como media. El **AUC**, el área bajo la curva ROC, es exactamente la proporción de parejas en orden:

        @auc

        Por tanto, solo juzga la ordenación. Una perfecta saca 1, y una al azar, 0,5.
chart-roc = La diagonal discontinua es lo que da responder al azar. La banda indica cuánto podría moverse la curva con otra muestra de { $m } { cases }.
table-auc = Dos caminos al mismo número
    .columns = Contando parejas | Como área

section-precision-recall = La curva de precisión-recall
    .question = Para encontrar más positivos, ¿cuántas falsas alarmas hay que aceptar?
    .text =
        Mueve otra vez el umbral, pero dibuja ahora la precisión frente al recall. Con el nuestro, el recall es { $recall } y:

        @precision

        El área bajo esta curva es la **precisión media** (AP). Baja el umbral hasta cada uno de los positivos, que son $P = { $n_positive }$, anota la precisión en ese punto y haz la media:

        @average-precision

        El último positivo en alcanzarse tiene una probabilidad de { $lowest }. Para entonces FP = { $lowest_fp }, así que su término es { $lowest_precision }.
chart-precision-recall = Un buen modelo se mantiene arriba al avanzar hacia la derecha. El azar da la línea discontinua, que es la proporción de positivos y no un 0,5 fijo.
    .slider = Umbral
    .frame = Con { $at }, recall: { $recall_at }; precisión: { $precision_at }.
table-average-precision = El área, y lo que sacaría el azar
    .columns = Precisión media | Proporción de positivos

section-probabilities = Las probabilidades en sí
    .question = Cuando el modelo dice 0,8, ¿ocurre ocho veces de cada diez?
    .text =
        Ninguna de las dos curvas lo sabe, porque solo usan el orden. Si ocurre, el modelo está **calibrado**. Hay dos pérdidas que comparan cada probabilidad $ŷ$ con la verdad $y$, que es 0 o 1. En ambas, menos es mejor:

        @probability-losses

        El positivo de probabilidad más baja aporta estos términos a las dos sumas. El logaritmo no tiene techo, mientras que el cuadrado nunca pasa de 1:

        @probability-losses-worked
chart-calibration = Los { cases } se agrupan según su probabilidad. En un modelo calibrado, la proporción de positivos de cada grupo cae en la diagonal. Una barra larga señala un grupo pequeño, que dice poco en un sentido o en otro.
table-probabilities = En los { $m } { cases } de test
    .columns = Log loss | Puntuación de Brier

summary =
    - Cada umbral es un punto de la curva ROC y otro de la de precisión-recall.
    - El AUC es la proporción de parejas de un positivo y un negativo que el modelo ordena bien. Aquí es { $auc }.
    - La precisión media, aquí { $ap }, se compara con la proporción de positivos, { $share }.
    - Las dos salen del orden de las probabilidades. El log loss y el gráfico de calibración comprueban sus valores.

exercise-1 = ¿Cuántas parejas de un { case } { positive } y uno { negative } hay en el test, y cuántas están en orden?
    .answer = Hay { $n_positive } × { $n_negative } = { $pairs }. Contando cada empate como media, las que están en orden suman { $in_order }.
exercise-2 = Divide todas las probabilidades entre dos. ¿Qué le pasa al AUC? ¿Y al log loss?
    .answer = El orden no cambia, así que el AUC sigue en { $halved_auc }. El log loss mira los valores, y pasa de { $log_loss } a { $halved_loss }.
exercise-3 = Por error, usas la probabilidad de la otra clase. ¿Qué AUC obtienes?
    .answer = Todas las parejas se invierten, y sale 1 − { $auc } = { $reversed_auc }. Un AUC muy por debajo de 0,5 suele delatar una confusión de este tipo.
exercise-4 = No puede escaparse ningún { case } { positive }. ¿Cuál es el umbral más alto que lo consigue en el test? ¿Podrías prometer lo mismo con { cases } nuevos?
    .answer = Es la probabilidad más baja entre los positivos, { $lowest }, con la que FP = { $lowest_fp }. No podrías: se ha escogido con estas mismas filas, y un positivo nuevo puede puntuar menos. Elige el umbral con datos de validación y pruébalo después.
