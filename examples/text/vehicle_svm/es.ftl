# The translation is model-written.

introduction = Con dos variables, la frontera se convierte en una recta y el margen, en una franja a su alrededor. Todo lo de esta lección vale igual con cien variables, pero con dos todavía podemos verlo.
objectives =
    - dibujar la frontera de un modelo lineal y calcular su margen;
    - pasar de una forma de escribir la penalización a la otra, de $C$ a $λ$;
    - señalar los vectores soporte y decir por qué importan;
    - curvar la frontera con variables polinómicas y juzgar si ha servido de algo.

setting-c = Precio de la pérdida bisagra, C
setting-degree = Grado de la frontera curva

boundary-line = Frontera
margin-lines = Márgenes
support-vectors = Vectores soporte
errors = Fallos
class-heading = { $own ->
        [yes] Positivo
       *[no] Vehículo
    }

section-data = Los datos
    .question = { $own ->
        [yes] ¿Bastan dos números para distinguir las clases?
       *[no] ¿Dicen los ingresos y la edad quién tiene vehículo?
    }
    .text =
        { $own ->
            [yes] Las variables son $x_1$, que es `{ $feature1 }`, y $x_2$, que es `{ $feature2 }`.
           *[no] La compañía eléctrica tiene otra duda: ¿qué clientes conducen ya? Conoce sus ingresos, $x_1$, y su edad, $x_2$, y empieza preguntando a 30. Los clientes son sintéticos, reconstruidos a partir de las filas que muestra el curso original.
        } Una SVM mide distancias, así que la escala de las variables importa. { $similar ->
            [yes] Estas dos tienen una dispersión parecida, por lo que podemos usarlas tal cual.
           *[no] Estas dos tienen dispersiones muy distintas. Las dejamos así para que los gráficos conserven sus unidades, pero en un modelo de verdad habría que normalizarlas antes.
        }
table-sample = Los cinco primeros { cases }
    .columns = { case-heading } | { income-axis } | { age-axis } | { class-heading }
chart-data = Cada marca es un { case }. ¿Por dónde trazarías una recta entre los dos tipos?
    .title = La muestra
    .x = { income-axis }
    .y = { age-axis }

section-hypothesis = La hipótesis
    .question = ¿Qué cambia al haber una segunda variable?
    .text =
        Solo $z$, que gana un peso. Si reunimos los pesos en un vector $w$ y las variables en un vector $x$, a la fórmula ya le da igual cuántas haya:

        @plane

        { $own ->
            [yes] Tomamos ahora todos los casos de entrenamiento.
           *[no] La compañía hace después una encuesta mayor, con los clientes numerados de nuevo.
        } Veamos un modelo logístico ajustado con { $n } { cases } de entrenamiento, aplicado al { case } { $row }:

        @z-worked

        La función logística lo convierte en una probabilidad de { $h }.
chart-probability-surface = El sombreado es la probabilidad de sí. Solo cambia en una dirección, de modo que cada umbral da una frontera recta y todas son paralelas.
    .title = Regresión logística con dos variables
    .x = { income-axis }
    .y = { age-axis }

section-margin = La frontera y su margen
    .question = ¿Qué anchura tiene la franja entre $z = -1$ y $z = 1$?
    .text =
        Si fijamos $z$ y despejamos $x_2$, sale una recta. La frontera es la de $z = 0$, y los márgenes, las de $z = ±1$:

        @boundary-line

        Las tres tienen la misma pendiente, y cada una queda $1 / |w_2|$ por encima o por debajo de la siguiente. El margen es la distancia en perpendicular, que es más corta. Con { $own ->
            [yes] los pesos ajustados:
           *[no] los pesos que imprime el curso original:
        }

        @margin

        Así que, en cualquier dimensión, un vector de pesos corto significa un margen ancho.
chart-lecture-boundary = La línea continua es $z = 0$, y las discontinuas, $z = ±1$.
    .title = { $own ->
        [yes] La frontera ajustada
       *[no] La frontera del original, sobre la muestra
    }
    .x = { income-axis }
    .y = { age-axis }
table-norm = De los pesos al margen
    .columns = Magnitud | Valor
    .rows = Norma, ‖w‖ | Margen, 1 / ‖w‖

section-cost = El coste: C frente a λ
    .question = ¿Por qué unos libros escriben $λ$ y otros $C$?
    .text =
        Son dos maneras de escribir el mismo equilibrio. Con cada clase como un signo $s = ±1$, el curso minimiza la pérdida bisagra media más una penalización:

        @cost-with-lambda

        En cambio, scikit-learn y casi todos los programas de SVM ponen el mando en la pérdida:

        @cost-with-c

        Al dividir entre $nC$ se obtiene $J$, así que las dos tienen el mismo mínimo. Una $C$ grande es una $λ$ pequeña. Con nuestros { $n } { cases } de entrenamiento:

        @c-and-lambda
chart-margin-by-c = Con una C pequeña los intrusos salen baratos, y el margen crece y abarca más { cases }. A partir de cierto valor, subir C ya casi no cambia nada.
    .title = Los márgenes con C = { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = C
    .frame = Aquí $λ = { $lambda_at }$. El margen es { $margin } y hay { $support_at } vectores soporte.

section-descent = El descenso
    .question = ¿Cómo encuentra su sitio la frontera?
    .text =
        Con los mismos pasos que con una sola variable. Cada { case } con $sz < 1$ tira de los pesos para quedar mejor clasificado, y la penalización tira de ellos hacia cero:

        @subgradient

        Empezamos con todos los pesos a cero, donde el coste vale 1. Tras { $steps } pasos vale { $end_cost }. El mínimo exacto es { $least_cost }.
chart-steps = Fíjate en la dirección de la frontera y en la anchura de la franja. Mientras los pesos son pequeños, los márgenes pueden quedar fuera del gráfico.
    .title = La frontera en el paso { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = Paso
    .frame = El coste es $J = { $step_cost }$ y el margen, { $step_margin }.

section-contours = El paisaje del coste
    .question = ¿Puede el descenso quedarse atascado donde no debe?
    .text = No, porque el coste bisagra es convexo: tiene una sola cuenca. En un mapa solo caben dos de los tres parámetros, así que aquí $b$ acompaña a los pesos para que la $z$ del { case } medio sea siempre la del último paso.
chart-cost-contours = El camino sale del origen. Alejarse del origen estrecha el margen, y dar vueltas a su alrededor hace girar la frontera.
    .title = El descenso sobre las curvas de nivel del coste
    .x = Peso w₁
    .y = Peso w₂

section-support = Los vectores soporte
    .question = ¿Qué { cases } deciden por dónde pasa la frontera?
    .text = Los que están sobre un margen, dentro de la franja o en el lado equivocado: los **vectores soporte**. Los demás no tienen pérdida y no tiran de nada. A partir de aquí usamos el método exacto de aula, con $C = { $c }$.
chart-boundary = Los { $n_support } { cases } rodeados sujetan la frontera. Sin los otros { $n_others }, la misma C daría los mismos pesos.
    .title = Una SVM lineal y sus vectores soporte
    .x = { income-axis }
    .y = { age-axis }
table-solvers = El modelo ajustado
    .columns = { $usual ->
        [yes] Magnitud | aula | linfa-svm
       *[no] Magnitud | aula
    }
    .rows = Peso w₁ | Peso w₂ | Término b | Margen, 1 / ‖w‖ | ½‖w‖² + C Σ L

section-test = La evaluación
    .question = ¿De qué lado cae un { case } nuevo?
    .text =
        Calculamos $z$ y respondemos que sí cuando vale al menos 0. Para el { case } { $row }:

        @z-worked

        Luego la respuesta es que { $says_yes ->
            [yes] sí.
           *[no] no.
        }
table-predictions = Los cinco primeros { cases } de test (1 es sí)
    .columns = { case-heading } | { income-axis } | { age-axis } | y | ŷ
chart-test-errors = La misma frontera, sobre los { $n_test } { cases } de test. Los círculos señalan a los que caen en el lado de la otra clase: { $n_errors } en total.
    .title = Los fallos en el conjunto de test
    .x = { income-axis }
    .y = { age-axis }

section-matrix = La matriz de confusión
    .question = ¿De qué tipo son los fallos señalados?

section-rates = Las métricas
    .question = ¿Cómo de bueno es el modelo según cada métrica?
rates = @seven-rates

section-roc = La curva ROC
    .question = ¿Puede tener curva ROC un modelo sin probabilidades?
    .text = Sí, porque a la curva le basta una ordenación, y $z$ la da. Cada umbral sobre $z$ desplaza la frontera en paralelo. El área bajo la curva es { $auc }.
chart-roc = El punto marcado es la frontera de la SVM. El resto de la curva sale de rectas paralelas a ella.

section-curved = Una frontera curva
    .question = ¿Tiene que ser recta la frontera?
    .text =
        No. Basta con dar a la misma SVM, como columnas adicionales, las potencias y los productos de las variables. Sigue siendo lineal en los pesos, pero la curva $z = 0$ ya puede doblarse. Con grado 2:

        @quadratic

        Nuestro modelo es de grado { $degree }, así que tiene { $n_terms } pesos. Su tasa de aciertos en test es { $curved_accuracy }, frente a { $accuracy } de la recta. { $winner ->
            [straight] La prueba de McNemar, que mira los { cases } en que discrepan, da por mejor la recta.
            [curved] La prueba de McNemar, que mira los { cases } en que discrepan, da por mejor la curva.
           *[neither] La prueba de McNemar, que mira los { cases } en que discrepan, no logra distinguirlas. Mejor quedarse con la más sencilla.
        }
chart-polynomial-boundary = Fíate de la curva solo donde hay { cases }. Lejos de ellos no hay nada que la sujete.
    .title = Una frontera de grado { $degree }
    .x = { income-axis }
    .y = { age-axis }

summary =
    - Con varias variables, $z = w · x + b$. La frontera está en $z = 0$, y el margen es $1 / ‖w‖$.
    - $C$ y $λ$ regulan el mismo equilibrio desde extremos opuestos: $λ = 1 / (2nC)$.
    - Solo los vectores soporte dan forma al modelo: aquí, { $n_support } de los { $n } { cases } de entrenamiento.
    - Las variables polinómicas curvan la frontera. Si eso ayuda o no, lo dicen los datos nuevos.

exercise-1 = Los pesos ajustados son $w_1 = { $w1 }$ y $w_2 = { $w2 }$. Si $x_1$ aumenta en 1, ¿cuánto debe cambiar $x_2$ para que $z$ quede igual?
    .answer = En $-w_1 / w_2 = { $trade }$. Es la pendiente de la frontera.
exercise-2 = El { case } { $row } tiene $z = { $z }$, y el margen es { $margin }. ¿A qué distancia está de la frontera?
    .answer = Cada unidad de $z$ es un margen, así que la distancia es $|z| · m ≈ { $distance }$.
exercise-3 = Reúnes el cuádruple de { cases } de entrenamiento y quieres mantener $λ = { $lambda }$. ¿Cuánto debe valer $C$?
    .answer = Como $λ = 1 / (2nC)$, el producto $nC$ no puede cambiar. Luego $C$ baja a la cuarta parte: { $c_for_more_rows }.
exercise-4 = Multiplicas $x_1$ por 1000, como al cambiar de unidad, y vuelves a ajustar con la misma $C$. ¿Es el mismo problema?
    .answer = No. Ahora un peso 1000 veces menor hace el mismo trabajo, de modo que la penalización de esa variable es un millón de veces más débil y la otra carga con casi toda. Por eso se suelen normalizar las variables de una SVM.

correction-1 = Da 0,75 como margen de sus pesos impresos. Eso es su norma, ‖w‖ = { $first_norm }. El margen es el inverso, { $first_margin }.
correction-2 = Esos pesos no dan su matriz de confusión. La matriz sale de otro modelo, una SVM lineal con C = 1 sobre las 200 filas de entrenamiento sin normalizar, que es la que aula entrena aquí.
correction-3 = Sus datos no están publicados, así que estos clientes son una reconstrucción. Uno de los ingresos impresos, el del cliente 205, difiere de ella en una centésima.
