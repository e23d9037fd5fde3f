# The translation is model-written.

introduction = A partir de un solo número por { case }, la regresión logística aprende la probabilidad de un sí. La construiremos desde cero: una hipótesis, un coste, una forma de reducirlo y una evaluación honesta.
objectives =
    - convertir una recta en una probabilidad y leerla como una cuota;
    - explicar por qué los clasificadores se entrenan con la entropía cruzada;
    - programar el descenso del gradiente en una docena de líneas;
    - leer una matriz de confusión y una curva ROC, y elegir un umbral.

setting-lambda = Fuerza de la penalización, λ
setting-rate = Tasa de aprendizaje del descenso, α
setting-threshold = Probabilidad a partir de la cual se responde que sí

w0-axis = Término independiente, w₀
w1-axis = Pendiente, w₁
along-w0 = Al variar w₀, con w₁ = { $held_w1 }
along-w1 = Al variar w₁, con w₀ = { $held_w0 }
probability-axis = Probabilidad de sí, h
threshold-line = Umbral

section-data = Los datos
    .question = { $own ->
        [yes] ¿Basta un número para distinguir las dos clases?
       *[no] ¿Se puede saber si una vivienda tiene garaje por su tamaño?
    }
    .text =
        { $own ->
            [yes] La variable $x$ es `{ $feature1 }`. La clase $y$ vale 1 en los casos positivos y 0 en los demás.
           *[no] Una compañía eléctrica quiere ofrecer coches eléctricos a quienes tengan dónde cargarlos. Conoce la superficie de cada vivienda, $x$, pero no sabe nada de garajes. Así que pregunta a unos pocos clientes y anota $y = 1$ si lo tienen e $y = 0$ si no. Nuestros clientes son sintéticos: están reconstruidos a partir de las filas que muestra el curso original.
        }

        Los { $n } primeros { cases } forman el **conjunto de entrenamiento**, del que aprende el modelo. Los otros { $n_test } se guardan para ponerlo a prueba después.
table-training = Los { $shown } primeros { cases } de entrenamiento
    .columns = { case-heading } | { area-axis } | { garage-heading }, y
chart-data =
    Cada marca es un { case }. { $overlap ->
        [yes] Las dos clases se solapan, de modo que ningún corte acierta con todos. La respuesta honesta es una probabilidad.
       *[no] Aquí un solo corte separa las dos clases. Con { cases } nuevos puede no ser tan limpio, y por eso pedimos una probabilidad.
    }
    .title = Los { cases } de entrenamiento
    .x = { area-axis }
    .y = { garage-heading }, y

section-hypothesis = La hipótesis
    .question = ¿Qué forma debe tener una curva para ser una probabilidad?
    .text =
        La **hipótesis** $h(x)$ es la respuesta del modelo para cada $x$. Lo que aprende son sus **pesos**, $w_0$ y $w_1$. La primera idea es la regresión lineal:

        @line

        Pero una recta baja de 0 y pasa de 1, cosa que una probabilidad no puede hacer. La función signo sí respeta los límites:

        @step

        Ahora bien, es plana a ambos lados y salta en medio, así que ninguna derivada nos dice cómo mejorarla. Queremos un escalón suave, una **sigmoide**. La habitual es la **función logística**, y con la arcotangente se obtiene otra:

        @sigmoids
chart-hypotheses = La recta se ha ajustado por mínimos cuadrados. Las otras tres están centradas a mano en { $guess }{ area-unit }. Solo las dos últimas son a la vez acotadas y suaves.
    .x = { area-axis }
    .y = h(x)
    .line = Recta
    .step = Función signo
    .logistic = Función logística
    .arctangent = Arcotangente

section-odds = Probabilidad y cuota
    .question = ¿Qué significan los pesos?
    .text =
        De momento, demos por buenos { $printed ->
            [yes] los pesos del curso original
           *[no] los pesos ajustados
        }: $w_0 = { $w0 }$ y $w_1 = { $w1 }$. Para el { case } { $row }, con $x = { $x }$:

        @probability-worked

        Una probabilidad $p$ también puede darse como **cuota** (odds): cuántos síes hay por cada no. La de este { case } es { $odds }. Lo especial de la función logística es que convierte $z$ en el logaritmo de la cuota, o **logit**:

        @odds

        Por tanto, a pasos iguales de $x$, la cuota se multiplica siempre por el mismo factor. Aquí, al sumar { $stride }{ area-unit } se multiplica por { $odds_factor }.
table-odds = Tres formas de decir lo mismo
    .columns = { area-axis } | Logit, z | Cuota | Probabilidad

section-first-costs = Dos costes que no sirven
    .question = ¿Cómo distinguimos unos pesos buenos de unos malos?
    .text =
        La **función de coste** $J$ puntúa los pesos según sus errores en los $n$ { cases } de entrenamiento, y aprender es buscar su mínimo. Resulta fácil si el coste es **convexo**, con forma de cuenco, porque bajando siempre se llega al fondo. En regresión se usa el error cuadrático:

        @squared-cost

        El { case } { $row } aporta este término:

        @squared-worked
chart-cost-squared = Al pasar por la función logística, el error cuadrático se aplana por los dos lados. No es convexo, y una búsqueda que empiece en una meseta apenas encuentra pendiente que seguir.
    .y = Coste cuadrático
zero-one =
    También podríamos limitarnos a contar los fallos. Es el **coste 0-1**, donde $ŷ$ es la clase calculada e $I$ vale 1 si hay fallo y 0 si no:

    @zero-one-cost
chart-cost-zero-one = La proporción de fallos es una escalera. Un cambio pequeño de los pesos casi nunca la altera, así que tampoco indica hacia dónde ir.
    .y = Coste 0-1

section-cross-entropy = La entropía cruzada
    .question = ¿Hay algún coste que señale siempre el camino de bajada?
    .text =
        Miramos qué probabilidad dio el modelo a la clase real y le cobramos su logaritmo cambiado de signo. Esa es la **pérdida** $L$ de un { case }. El coste es la pérdida media, y se llama **entropía cruzada** o coste logístico:

        @cross-entropy

        Como $y$ vale 0 o 1, solo cuenta uno de los dos términos. El { case } { $row } tiene $y = { $y }$ y $h = { $h }$:

        @cross-entropy-worked
chart-loss = Acertar con total seguridad no cuesta nada. Fallar con total seguridad tiene un coste sin límite.
    .title = La pérdida de un { case }
    .x = { probability-axis }
    .y = Pérdida, L
chart-cost-cross-entropy = Los mismos dos cortes de antes. Este coste es convexo: no tiene falsos fondos y, por malos que sean los pesos, hay una pendiente que seguir.
    .y = Entropía cruzada

section-penalty = La regularización
    .question = ¿Justifican unos pocos { cases } un modelo muy seguro de sí mismo?
    .text =
        Una curva empinada presume de certeza. Para que el modelo tenga que ganársela, le cobramos también por el tamaño de la pendiente. Esto es la **regularización**, y $λ$ fija su fuerza. El término independiente no paga, porque solo coloca la curva.

        @penalised-cost
chart-penalty = Cuanto mayor es λ, más plana queda la curva. En el límite da a todos la misma probabilidad: la proporción de positivos del entrenamiento.
    .title = La curva ajustada con λ = { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Penalización, λ
    .frame = La mejor pendiente es $w_1 = { $slope }$. Su pérdida media es { $mean_loss } y, con la penalización, $J = { $penalised }$.

section-gradient = El gradiente
    .question = ¿Por dónde se baja?
    .text =
        El **gradiente** $∇J$ reúne las derivadas del coste respecto a cada peso. Sin penalización, es una media de los errores $h - y$:

        @gradient

        En el mínimo, las dos valen cero. En regresión lineal esa condición, la ecuación normal, se resuelve directamente. Aquí los pesos están dentro de una exponencial y no hay manera de despejarlos. Así que damos pasos pequeños en contra del gradiente, graduados por una **tasa de aprendizaje** $α$:

        @update

        Una misma tasa solo vale para los dos pesos si trabajan a la misma escala. Por eso medimos $x$ en desviaciones típicas desde su media, lo llamamos $u$ y descendemos con $z = v_0 + v_1 u$. Si partimos de $v_0 = { $start }$ y $v_1 = 0$, todos los { cases } tienen $h = { $first_h }$. Estos son el término del { case } { $row } y el primer paso, que usa la media de los { $n } términos:

        @update-worked

        El algoritmo entero es ese paso dentro de un bucle:

section-descent = El descenso del gradiente
    .question = ¿Qué aspecto tiene aprender?
    .text =
        Cada paso dobla la curva un poco más. { $converged ->
            [yes] Tras { $steps } pasos el gradiente es prácticamente nulo y el descenso se detiene.
           *[no] Tras { $steps } pasos el gradiente sigue sin anularse: el descenso ha agotado sus pasos sin converger.
        }
chart-steps = El descenso parte de una curva plana, en el paso 0, que da a todos la misma probabilidad pequeña.
    .title = La hipótesis en el paso { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Paso
    .frame = El coste es $J = { $step_cost }$.
chart-cost-by-iteration =
    { $cost_rose ->
        [yes] Algunos pasos suben el coste. Con una tasa de { $rate } se llega a saltar al otro lado del valle.
       *[no] Ningún paso sube el coste, así que una tasa de { $rate } no es excesiva.
    } Es el primer gráfico que conviene mirar cuando un descenso va mal.
    .title = El coste después de cada paso
    .x = Paso
    .y = { cost-axis }

section-minimum = El mínimo
    .question = ¿Acaban en el mismo sitio métodos distintos?
chart-descent = Cada punto del mapa es un par de pesos, y cada franja, un nivel de coste. El valle alargado reúne los pesos que colocan la frontera más o menos en su sitio. Al recorrerlo, la curva se empina o se suaviza.
    .title = El descenso sobre las curvas de nivel del coste
    .x = { w0-axis }
    .y = { w1-axis }
table-solvers = Los pesos, sin penalización
    .columns = Método | w₀ | w₁ | Coste
    .rows =
        { $printed ->
            [yes] { printed-weights } |
           *[no] {""}
        } Nuestro bucle | Descenso de aula | Método de Newton | linfa-logistic
solvers =
    { $hand_agrees ->
        [yes] Nuestra docena de líneas llega a los mismos pesos que el descenso de la biblioteca.
       *[no] Nuestro bucle y el de la biblioteca acaban separados: unos pasos tan largos amplifican el menor error de redondeo.
    } { $overlap ->
        [yes] Un coste convexo no tiene falsos mínimos, así que todo método que converja llega al mismo coste, { $least_cost }. El de Newton aprovecha la curvatura además de la pendiente.
       *[no] Estos { cases } de entrenamiento se pueden separar sin fallos, de modo que una curva más empinada siempre cuesta menos y no existe un mínimo. Cada método se para donde puede. Se arregla con una penalización, `--lambda`.
    }

section-test = La matriz de confusión
    .question = ¿Cómo le va al modelo con { cases } que no ha visto nunca?
    .text =
        Para actuar hay que convertir la probabilidad en una clase, $ŷ$. Respondemos que sí a partir de un **umbral de decisión**:

        @decision

        Cada predicción resulta ser un verdadero positivo (TP), un verdadero negativo (TN), un falso positivo (FP) o un falso negativo (FN). La **matriz de confusión** cuenta los cuatro. { $printed ->
            [yes] Evaluamos los pesos impresos en el curso original, para poder seguir los recuentos en sus diapositivas.
           *[no] Evaluamos los pesos ajustados con $λ = { $lambda }$.
        }
table-predictions = Los cinco primeros { cases } de test
    .columns = { case-heading } | { area-axis } | { garage-heading } | h | ŷ

section-rates = Siete métricas
    .question = ¿Qué número resume la matriz?
    .text =
        Ninguno, porque cada métrica responde a una pregunta distinta.

        - **Sensibilidad**: de los síes reales, ¿cuántos encontramos? La **especificidad** pregunta lo mismo de los noes.
        - **Precisión**: cuando decimos que sí, ¿cuántas veces acertamos? El **valor predictivo negativo** pregunta lo mismo de nuestros noes.
        - La **tasa de aciertos** es la proporción de respuestas correctas. **F1** y la **media geométrica** combinan dos métricas cada una, y solo son altas si lo son ambas.
rates = @seven-rates

section-threshold = Mover el umbral
    .question = ¿Tiene que estar el umbral en un medio?
    .text = No. El umbral lo decidimos nosotros, y el modelo no cambia con él. Si lo bajamos, se escapan menos positivos pero hay más falsas alarmas. Dónde ponerlo depende de lo que cueste cada tipo de error.
chart-score-distribution = Cada perfil es una clase real de los { cases } de test. Los positivos a la izquierda de la línea se escapan, y los negativos a su derecha son falsas alarmas.
    .title = Las probabilidades que recibe cada clase
    .x = { probability-axis }
    .slider = Umbral
    .frame = Con un umbral de { $at }, FN = { $missed } y FP = { $false_alarms }.
chart-rates-by-threshold = Al subir el umbral, la sensibilidad (recall) solo puede bajar y la especificidad solo puede subir.

section-roc = La curva ROC
    .question = ¿Podemos juzgar el modelo antes de elegir el umbral?
    .text =
        La **curva ROC** prueba todos los umbrales. Para cada uno, representa la sensibilidad frente a la proporción de negativos que dan una falsa alarma. Nuestro umbral de { $threshold } da el punto de altura { $sensitivity } y abscisa:

        @roc-point

        El área bajo la curva, el **AUC**, vale 1 si la ordenación es perfecta y 0,5 si se responde al azar. Si sacamos a suertes un positivo y un negativo, este modelo da más probabilidad al positivo el { $auc_percent } % de las veces, contando los empates como medio acierto.
chart-roc = Cuanto más se acerque la curva a la esquina superior izquierda, mejor. La diagonal es lo que daría el azar.
table-auc = El área bajo la curva
    .columns = Métrica | Valor
    .rows = AUC

section-validation = Elegir el umbral
    .question = ¿Con qué { cases } podemos elegirlo?
    .text = No con los que van a juzgarlo, porque el juicio saldría demasiado favorable. Apartamos { $n_validation } de los { cases } de test como **datos de validación**, elegimos con ellos y guardamos los otros { $n_rest } para comprobar la elección.
chart-validation-threshold = En los { cases } de validación, la media geométrica alcanza su máximo, { $chosen_gm }, con un umbral de { $chosen }.
    .title = Métricas en los { cases } de validación
    .x = Umbral
    .y = Valor
    .chosen = Umbral elegido
chart-validation-roc = La misma elección, como un punto de la curva ROC de validación.
    .title = Curva ROC de validación
table-validation = En los otros { $n_rest } { cases }
    .columns = Umbral | Valor | SNS | SPC | GM
    .rows = Inicial | Elegido
validation =
    { $chosen_gains ->
        [yes] El umbral elegido también tiene mejor media geométrica en { cases } que no intervinieron en la elección.
       *[no] En los { cases } que no intervinieron en la elección, el umbral elegido no mejora nada. Con pocos datos de validación, un máximo se debe en parte a la suerte, y por eso se comprueba.
    }

summary =
    - La regresión logística pasa una recta por la función logística. Esa recta es el logaritmo de la cuota.
    - Se entrena con la entropía cruzada, que es convexa. El coste cuadrático y el 0-1 no lo son.
    - El descenso del gradiente repite un solo paso: mover cada peso en contra de su derivada.
    - El umbral convierte la probabilidad en una clase. Se elige con datos de validación y se juzga con otros.
    - En { $n_test } { cases } nuevos, la tasa de aciertos de este modelo es { $accuracy }.

exercise-1 = Con $w_0 = { $w0 }$ y $w_1 = { $w1 }$, ¿qué probabilidad da el modelo para $x = { $asked }$?
    .answer = Primero, $z = w_0 + w_1 x ≈ { $asked_z }$. Su función logística vale { $asked_h }.
exercise-2 = ¿Para qué $x$ llega la probabilidad a 0,9?
    .answer = La cuota es entonces 9, luego $z = \ln 9$ y $x = (\ln 9 - w_0) / w_1$. Sale { $x_at_90 }{ area-unit }.
exercise-3 = Un { case } tiene $y = 0$. Un modelo le da $h = 0,6$ y otro, $h = 0,99$. Compara sus pérdidas 0-1, con umbral 0,5, y sus pérdidas de entropía cruzada.
    .answer = Los dos fallan, así que ambos tienen una pérdida 0-1 de 1. Las de entropía cruzada son $-\ln 0,4 = { $loss_at_60 }$ y $-\ln 0,01 = { $loss_at_99 }$. Solo la entropía cruzada tiene en cuenta con cuánta seguridad se falló.
exercise-4 = Un modelo perezoso responde que sí a todos. Con la matriz de confusión, calcula su tasa de aciertos, su sensibilidad, su especificidad y su media geométrica.
    .answer = Su tasa de aciertos es la proporción de positivos: ({ $tp } + { $fn }) / { $n_test } = { $share_yes }. Su sensibilidad es 1 y su especificidad 0, así que la media geométrica es 0.
exercise-5 = Supón que un positivo que se escapa cuesta nueve veces lo que una falsa alarma. Si las probabilidades son de fiar, ¿qué umbral sale más barato? ¿Qué errores comete aquí?
    .answer = Decir que no cuesta $9p$ de media, y decir que sí, $1 - p$. Se igualan en $p = 0,1$. Con ese umbral, FN = { $missed_at_10 } y FP = { $false_alarms_at_10 }.

correction-1 = Sus pesos están cerca del mínimo de su propio coste, pero no en él. Cuestan { $printed_cost }, y el mínimo es { $least_cost }. Por eso la tabla de métricas muestra dos modelos: el del original, hecho con sus pesos impresos, y el ajustado.
correction-2 = Iguala el coste 0-1 a la tasa de aciertos. Ese coste cuenta los fallos, así que es 1 − ACC.
correction-3 = En una diapositiva, la regla de decisión da 0 en las dos ramas. A partir del umbral debería dar 1.
correction-4 = Imprime los pesos redondeados. Por eso dan { $h_13 } y { $h_14 } para los clientes 13 y 14, a una milésima de su propia tabla.
