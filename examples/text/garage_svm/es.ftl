# The translation is model-written.

introduction = La misma pregunta que en la regresión logística, pero sin probabilidades. Una máquina de vectores soporte (SVM) busca directamente la frontera entre las clases y la aleja de ambas todo lo que puede.
objectives =
    - convertir una hipótesis y un umbral en una frontera de decisión;
    - calcular el margen de un modelo a partir de sus pesos;
    - distinguir la frontera dura de la suave, y decir cuándo existe cada una;
    - calcular la pérdida bisagra y explicar por qué solo unos pocos { cases } deciden el modelo.

setting-lambda = Fuerza de la penalización, λ
setting-rate = Tasa de aprendizaje del descenso, α
setting-threshold = Umbral del modelo logístico, en el primer apartado

word-subject-to = sujeto a
boundary-line = Frontera
margin-band = Margen

section-boundary = Del umbral a la frontera
    .question = Si solo queremos un sí o un no, ¿hace falta la probabilidad?
    .text =
        { $own ->
            [yes] La variable $x$ es `{ $feature1 }`, y el modelo se entrena con { $n } casos.
           *[no] Volvemos a deducir de la superficie de una vivienda, $x$, si tiene garaje. Entrenamos con { $n } clientes sintéticos, reconstruidos a partir de las filas del curso original.
        } A partir de ahora escribimos la recta como $z = wx + b$. Un modelo logístico cambia de respuesta donde su probabilidad cruza el umbral $t$:

        @threshold-to-z

        Eso ocurre en un único valor de $x$, la **frontera de decisión**. Para $t = { $threshold }$:

        @boundary-worked

        Entre la curva y el umbral, pues, no hacen más que un corte. ¿Por qué no buscarlo directamente?
chart-threshold = La frontera está donde la curva se encuentra con el umbral. Con un umbral de 0,5, es el punto en que $z = 0$.
    .title = Del umbral a la frontera
    .x = { area-axis }
    .y = Probabilidad de sí, h
    .slider = Umbral
    .frame = Un umbral de { $at } sitúa la frontera en { $cut }{ area-unit }.

section-margin = El margen
    .question = Puede haber muchos cortes igual de buenos. ¿Cuál es el más seguro?
    .text =
        El que deje más sitio a su alrededor. Una SVM pone la frontera en $z = 0$ y marca una franja de $z = -1$ a $z = 1$. La distancia de la frontera a cada borde es el **margen**, $m$:

        @margin

        Así que un peso pequeño significa un margen ancho. { $printed ->
            [yes] El modelo del curso original tiene
           *[no] El modelo que vamos a ajustar tiene
        } $w = { $w }$ y $b = { $b }$:

        @margin-worked
chart-lecture-margin = La línea es la frontera, y la franja se extiende un margen a cada lado. Dentro de ella, el modelo duda.
    .title = { $printed ->
        [yes] La frontera y el margen del original
       *[no] La frontera y el margen ajustados
    }
    .x = { area-axis }
    .y = { garage-heading }

section-hard = La frontera dura
    .question = ¿Cuánto puede ensancharse la franja si nadie puede pisarla?
    .text =
        Escribamos cada clase como un signo, $s = 2y - 1$: 1 para el sí y −1 para el no. Entonces $sz$ es positivo cuando el modelo acierta, y vale al menos 1 si además el { case } queda fuera de la franja. La **frontera dura** (hard margin) se lo exige a todos:

        @hard-margin

        { $left_out ->
            [0] Estos { cases } se pueden separar con un corte, así que la frontera dura existe.
            [one] Nuestras clases se solapan, de modo que no hay $w$ y $b$ que lo cumplan y aula se niega a ajustar. Para ver una frontera dura, quitamos al único { case } que cae en el lado de la otra clase.
           *[other] Nuestras clases se solapan, de modo que no hay $w$ y $b$ que lo cumplan y aula se niega a ajustar. Para ver una frontera dura, quitamos los { $left_out } { cases } que caen en el lado de la otra clase.
        } La franja se ensancha entonces hasta tocar las dos clases:

        @hard-worked
chart-hard-margin = Los { cases } de los dos bordes son los **vectores soporte**. Solo ellos sujetan la frontera: si se mueve un poco cualquier otro, no cambia nada.
    .title = La franja vacía más ancha
    .x = { area-axis }
    .y = { garage-heading }

section-hinge = La función bisagra
    .question = ¿Y si las clases se solapan?
    .text =
        Entonces dejamos que los { cases } entren en la franja, e incluso que crucen la frontera, pero pagando. Es la **frontera suave** (soft margin). El precio es la **pérdida bisagra** (hinge loss): lo que le falta a $sz$ para llegar a 1.

        @hinge

        El { case } { $row } tiene $x = { $x }$ y $s = { $sign }$:

        @hinge-worked
chart-losses = Los aciertos quedan a la derecha del 0. La bisagra y la logística son dos sustitutas convexas de la pérdida 0-1. Pero la bisagra vale exactamente cero más allá del margen, así que los { cases } que están allí no influyen.
    .title = Tres pérdidas
    .x = Valor de decisión con signo, sz
    .y = Pérdida, L
    .hinge = Bisagra
    .logistic = Logística

section-soft = La frontera suave
    .question = ¿Un margen ancho o pocos intrusos?
    .text =
        El coste pone las dos cosas en la balanza. La pérdida bisagra media quiere la franja vacía. La penalización quiere un $w$ pequeño y, por tanto, una franja ancha. El equilibrio lo fija $λ$:

        @soft-cost
chart-soft-margin = Aumentar λ nunca estrecha el margen ni reduce la pérdida media. Si la franja desborda el gráfico, todos los { cases } están dentro.
    .title = La frontera suave con λ = { $at }
    .x = { area-axis }
    .y = { garage-heading }
    .slider = Penalización, λ
    .frame = La frontera está en { $soft_boundary }{ area-unit }, el margen es de { $soft_margin }{ area-unit } y la pérdida bisagra media vale { $soft_loss }.

section-descent = Descender por la bisagra
    .question = ¿Se puede descender por un coste que tiene esquinas?
    .text =
        Sí. La bisagra tiene pendiente −1 a un lado de su esquina y 0 al otro, y en la esquina sirve cualquiera de las dos. A esto se le llama **subgradiente**. En las sumas solo entran los { cases } con $sz < 1$:

        @subgradient

        { $pushes ->
            [yes] Con el modelo de antes, el { case } { $row } tiene pérdida, así que es uno de ellos.
           *[no] Con el modelo de antes, el { case } { $row } no tiene pérdida, así que no aporta nada.
        } Con una tasa fija, el descenso saltaría sin fin de un lado a otro de las esquinas, por lo que aula la reduce a la mitad cada vez que el coste se estanca. { $converged ->
            [yes] Tras { $steps } pasos alcanza el mismo coste que el método exacto.
           *[no] Tras { $steps } pasos aún no alcanza el coste del método exacto. Prueba con otro `--rate`.
        }
chart-descent = El coste bisagra es convexo, como la entropía cruzada, pero tiene pliegues allí donde un { case } entra en la franja o sale de ella.
    .title = El descenso sobre las curvas de nivel del coste
    .x = Término independiente, b
    .y = Peso, w
table-solvers = El modelo según cada método
    .columns =
        Magnitud | { $printed ->
            [yes] Original |
           *[no] {""}
        } Descenso | Exacto
    .rows = Peso, w | Término b | Frontera | Margen | Coste, J

section-test = La evaluación
    .question = ¿Qué tal funciona un solo corte con { cases } nuevos?
    .text =
        Para predecir ya no hace falta el margen. Respondemos que sí cuando $z ≥ 0$, que aquí equivale a { $rises ->
            [yes] $x ≥ { $boundary }$.
           *[no] $x ≤ { $boundary }$.
        } { $printed ->
            [yes] Es la frontera del curso original, para poder seguir los recuentos en sus diapositivas.
           *[no] Es la frontera ajustada.
        }
table-predictions = Los cinco primeros { cases } de test (1 es sí)
    .columns = { case-heading } | { area-axis } | { garage-heading }, y | Calculado, ŷ

section-rates = Las métricas
    .question = ¿Hacia qué tipo de error se inclina esta frontera?
    .text = Compara la sensibilidad, que es la proporción de positivos detectados, con la especificidad, que es la de negativos bien descartados. Al desplazar la frontera, una sube a costa de la otra.
rates = @seven-rates

summary =
    - Una hipótesis y un umbral equivalen a una frontera de decisión. La SVM la busca directamente.
    - El margen es $1 / |w|$, así que ensancharlo es reducir el peso.
    - La frontera dura solo existe si las clases se pueden separar sin fallos. La suave existe siempre.
    - La pérdida bisagra es cero más allá del margen, de modo que solo los vectores soporte dan forma al modelo.
    - En { $n_test } { cases } nuevos, la tasa de aciertos de esta frontera es { $accuracy }.

exercise-1 = Duplica a la vez $w = { $w }$ y $b = { $b }$. ¿Qué le pasa a la frontera? ¿Y al margen?
    .answer = La frontera, $-b / w$, sigue en { $boundary }{ area-unit }. El margen, $1 / |w|$, se reduce a la mitad: de { $margin } a { $half_margin }{ area-unit }.
exercise-2 = Tres { cases } positivos tienen $z = 2$, $z = 0,5$ y $z = -1$. ¿Cuáles están bien clasificados y qué pérdida bisagra tiene cada uno?
    .answer = Los dos primeros están bien. Las pérdidas son 0; { $hinge_at_half } y { $hinge_at_minus_one }. El segundo paga aunque sea un acierto, porque está dentro del margen.
exercise-3 = Quita del entrenamiento al { case } con $z = 2$, manteniendo $λ = 0$. ¿Se mueve la SVM? ¿Se movería un modelo logístico?
    .answer = La solución de la SVM sigue siendo un mínimo, porque ese { case } no aporta nada ni al coste ni a su gradiente. Su pérdida logística es { $logistic_at_two }, pequeña pero no nula, así que el modelo logístico se movería un poco.
exercise-4 = En el gráfico de la frontera dura, los dos vectores soporte están en { $hard_low } y { $hard_high }{ area-unit }. Halla la frontera sin entrenar nada.
    .answer = La franja más ancha tiene la frontera justo a medio camino, en { $hard_boundary }{ area-unit }.

correction-1 = Su modelo no es el mínimo de su propio coste. Cuesta { $printed_cost }, y el mínimo es { $least_cost }. Por eso las tablas muestran dos modelos: el del original y el ajustado. El del original se construye con su frontera y su margen impresos, porque sus pesos están tan redondeados que cambiarían de lado a dos clientes.
correction-2 = Trunca a cuatro decimales el valor predictivo negativo y F1. Redondeados, son { $npv } y { $f1 }.
