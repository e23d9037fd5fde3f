# The translation is model-written.

introduction = Un modelo puede fallar de dos maneras opuestas: ser demasiado rígido para seguir el patrón, o tan flexible que sigue el ruido. Los remedios también son opuestos, así que hay que saber cuál de los dos males tenemos. Bastan dos números para averiguarlo.
objectives =
    - fijar una referencia del error que se puede alcanzar;
    - distinguir el sesgo de la varianza con los errores de entrenamiento y de validación;
    - elegir el grado y la penalización por validación cruzada;
    - leer una curva de aprendizaje y escoger el remedio adecuado.

setting-rows = Número de filas de la muestra
setting-noise = Desviación típica del ruido sintético
setting-degree = Grado del polinomio más flexible
setting-seed = Semilla de la muestra sintética

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
degree-title = Grado { $at }
legend-rows = Filas
legend-fit = Ajuste
legend-truth = Curva real
legend-training = Entrenamiento
legend-validation = Validación
legend-reference = Referencia
legend-baseline = Siempre la media
verdict-good = buen ajuste
verdict-bias = sesgo alto
verdict-variance = varianza alta
verdict-both = ambos
word-bias = sesgo
word-variance = varianza
word-training = entr
word-validation = val
word-reference = ref

section-reference = Una referencia para el error
    .question = ¿Un error de 3 es bueno o malo?
    .text =
        No hay forma de saberlo sin saber qué se puede conseguir. Se suelen usar tres varas de medir:

        - Una **estrategia trivial** (baseline), como predecir siempre la media. Solo dice si un modelo sirve para algo.
        - Lo que consiguen las personas en la misma tarea.
        - El mejor modelo que ya exista.

        Las dos últimas estiman la **referencia**: el error que queda por bueno que sea el modelo, porque los datos tienen ruido.

        { $own ->
            [yes] Predecimos `{ $target }` a partir de `{ $feature1 }`, con una muestra de { $n } filas. Como no conocemos el ruido, la referencia será el menor error de validación de todos los grados con la tabla entera: { $reference }.
           *[no] Nuestras { $n } filas son sintéticas: una curva cúbica más ruido. Por una vez, pues, conocemos la referencia exacta. Es la desviación típica del ruido, { $reference }.
        } El error de la estrategia trivial es { $baseline }.

section-fits = Tres ajustes
    .question = ¿Cuánta flexibilidad debe tener un modelo?
    .text =
        El **grado** $d$ de un polinomio fija cuánto puede doblarse:

        @polynomial

        Medimos su error en $m$ filas con la raíz del error cuadrático medio:

        @rmse

        Para la recta, el término de la primera fila es el de abajo, y entre todas dan un RMSE de { $line_rmse }.

        @square-worked
chart-three-fits = Las mismas { $n } filas en los tres casos. Un modelo demasiado rígido para seguir el patrón tiene mucho **sesgo**: subajusta. Uno que sigue el ruido tiene mucha **varianza**: sobreajusta, y con otra muestra tomaría una forma muy distinta. Donde una curva se sale del gráfico, predice valores muy alejados de los datos.
    .x = { x-axis }
    .y = { y-axis }

section-degree = Elegir el grado
    .question = ¿Por qué no quedarse con el grado de menor error de entrenamiento?
    .text =
        Porque siempre es el más alto. Cada grado contiene al anterior, así que solo puede ajustar mejor las mismas filas. Necesitamos el error en filas que el ajuste no haya visto, el **error de validación**, que obtenemos con cinco particiones. Aquí el mínimo está en el grado { $best_degree } y vale { $best_error }. { $best_is_highest ->
            [yes] Es el grado más alto que hemos probado, así que esta muestra aún no deja ver sobreajuste.
           *[no] Los grados superiores ajustan mejor las filas de entrenamiento y peor las nuevas.
        }
chart-fit-by-degree = La curva se ajusta con todas las filas. Los dos errores son medias de las cinco particiones.
    .title = { degree-title }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Grado
    .frame = El RMSE de entrenamiento es { $training } y el de validación, { $validation }.
chart-error-by-degree = El error de entrenamiento solo baja. Lo que lo separa del de validación es lo que el modelo se ha aprendido de memoria.
    .title = El error según el grado
    .x = Grado
    .y = RMSE

section-diagnosis = El diagnóstico
    .question = ¿Cuál de los dos males tiene un modelo?
    .text =
        Se hacen dos restas de errores, $E$. Primero se compara el de entrenamiento con la referencia, y después el de validación con el de entrenamiento:

        @gaps
table-symptoms = Cómo leer las dos diferencias
    .columns = Entrenamiento frente a referencia | Validación frente a entrenamiento | Diagnóstico
    .cells =
        parecido | parecido | buen ajuste
        mucho mayor | parecido | sesgo alto
        parecido o menor | mucho mayor | varianza alta
        mucho mayor | mucho mayor | ambos
table-diagnoses = Nuestros tres polinomios, con una referencia de { $reference }
    .columns = Grado | Entrenamiento | Validación | Sesgo | Varianza | Veredicto
diagnosis = Un sesgo negativo indica que el modelo se ciñe a sus propias filas más de lo que ningún modelo puede ceñirse a filas nuevas. Aquí una diferencia se da por alta si supera un tercio de la referencia. Es una regla práctica: `Diagnosis`, en aula, mira además si podría explicarse por lo que varían las particiones.

section-penalty = La regularización
    .question = ¿Podemos conservar un modelo flexible y, aun así, calmarlo?
    .text =
        Las curvas desbocadas necesitan pesos enormes. Así que mantenemos el grado { $degree } y cobramos por el tamaño de los pesos:

        @ridge

        Con una $λ$ demasiado pequeña, el modelo puede sobreajustar igual que antes. Con una demasiado grande, se aplana hasta ser una constante y subajusta. Aquí el error de validación es mínimo con $λ = { $best_lambda }$, y vale { $best_lambda_error }. El mejor valor depende de los datos y de cómo se escriba el coste.
chart-fit-by-lambda = El grado es el mismo en todas las posiciones del control. Solo cambia la penalización.
    .title = Grado { $degree }, con λ = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Penalización, λ
    .frame = El RMSE de entrenamiento es { $training } y el de validación, { $validation }.
chart-error-by-lambda = Es el gráfico de los grados visto en un espejo: ahora los modelos flexibles están a la izquierda. El error de entrenamiento solo sube con λ.
    .title = El error según λ
    .x = λ
    .y = RMSE

section-weights = Qué hace la penalización
    .question = ¿Qué les pasa a los pesos cuando crece $λ$?
chart-weights-by-lambda = Cada línea es el peso de una potencia normalizada. Las potencias altas se parecen entre sí, de modo que con poca penalización pueden tomar pesos que se compensan en parte. Al crecer λ, todos acaban cerca de cero.
    .title = Los pesos según λ
    .x = λ
    .y = Peso
    .higher = Potencias superiores

section-learning-curves = Las curvas de aprendizaje
    .question = ¿Merece la pena conseguir más filas?
    .text =
        Una **curva de aprendizaje** muestra los dos errores a medida que crece el conjunto de entrenamiento, aquí de { $fewest } a { $most } filas. Si las dos curvas se juntan muy por encima de la referencia, el problema es de sesgo y más filas no las bajarán. Si siguen muy separadas, es de varianza, y más filas las irán acercando.
chart-learning-curves = Con grado 1, la distancia entre las curvas pasa de { $stiff_first_gap } a { $stiff_last_gap }, y el error de validación acaba en { $stiff_end }. Con grado { $degree }, pasa de { $supple_first_gap } a { $supple_last_gap }, y el error acaba en { $supple_end }. La referencia es { $reference }. Cada panel tiene su propia escala vertical.
    .x = Filas de entrenamiento
    .y = RMSE

section-remedies = Qué hacer
    .question = El modelo no da la talla. ¿Qué probamos primero?
table-remedies = Cada remedio trata un solo mal
    .columns = Remedio | Trata | Por qué
    .cells =
        Añadir variables | sesgo alto | El modelo tiene más en qué basarse
        Subir el grado | sesgo alto | La curva puede doblarse más
        Bajar λ | sesgo alto | Los pesos quedan más libres
        Conseguir más filas | varianza alta | El ruido se compensa
        Quitar variables | varianza alta | Hay menos que memorizar
        Subir λ | varianza alta | La curva es más suave
remedies = Diagnostica primero, porque casi todos los remedios de un mal agravan el otro. Tener más filas nunca perjudica, pero contra el sesgo es un gasto inútil. Tirar filas no cura ninguno de los dos.

summary =
    - Un error se juzga frente a la referencia. La estrategia trivial es solo una comprobación mínima.
    - Un error de entrenamiento muy superior a la referencia es sesgo. Un error de validación muy superior al de entrenamiento es varianza.
    - Tanto el grado como $λ$ cambian un mal por el otro. Se eligen con el error de validación.
    - Más filas curan la varianza, pero no hacen nada contra el sesgo.

exercise-1 = Las personas transcriben unas grabaciones con un 10 % de error. Un modelo tiene un 11 % en entrenamiento y un 19 % en validación. ¿Qué le pasa y qué probarías?
    .answer = El sesgo es de 1 punto y la varianza, de 8. Sobreajusta: consigue más grabaciones o regulariza más.
exercise-2 = Otro modelo tiene un 18 % en entrenamiento y un 19 % en validación. Una compañera te ofrece diez veces más datos. ¿Servirán?
    .answer = Apenas. El sesgo es de 8 puntos y la varianza, de 1, así que con más datos se gana como mucho un punto. Hace falta un modelo más flexible o mejores variables.
exercise-3 = Nuestra mejor penalización fue $λ = { $best_lambda }$, con { $n_train } filas de entrenamiento en cada partición. El ridge de scikit-learn suma los errores al cuadrado en vez de promediarlos. ¿Cuánto vale su $α$?
    .answer = Al multiplicar todo el coste por $m$ queda $α = mλ = { $alpha }$.
exercise-4 = ¿Cuál es el menor grado que puede pasar exactamente por { $n_train } filas con $x$ distintas? ¿Qué te diría su error de entrenamiento?
    .answer = Necesita tantos parámetros como filas, y uno es el término independiente, así que el grado es { $n_train } − 1. Su error de entrenamiento es 0 con cualesquiera datos, incluso con puro ruido, de modo que no dice nada.
