introduction = Hay dos maneras habituales de cobrar a un modelo por sus pesos. Parecen casi iguales, pero una encoge todos los pesos y la otra descarta variables enteras. Veremos por qué, y las probaremos en una tabla llena de columnas inútiles.
objectives =
    - escribir los costes de ridge (L2) y del lasso (L1);
    - calcular a mano qué le hace cada uno a un peso;
    - explicar por qué solo el lasso da ceros exactos;
    - leer las trayectorias de los pesos y elegir la penalización por validación cruzada.

setting-noise = Número de columnas de ruido que se añaden
setting-alpha = Penalización α de los casos resueltos
setting-seed = Semilla del ruido y de las particiones

real-features = Variables reales
noise-columns = Ruido
noise-word = ruido
no-penalty = Sin penalización
same-error = Mismo error
same-penalty = Misma penalización
solution = Solución
column-axis = Columna
weight-axis = Peso

section-plain = Demasiadas columnas
    .question = ¿Ignoran los mínimos cuadrados una columna inútil?
    .text =
        { $own ->
            [yes] Predecimos `{ $target }` con las { $real } variables de tu tabla.
           *[no] Volvemos a los pacientes con diabetes y sus { $real } medidas.
        } Añadimos columnas de números aleatorios, { $noise } en total, y entrenamos con { $n } filas. Las variables y el objetivo están normalizados, así que todos los pesos tienen la misma escala y responder siempre la media da un RMSE cercano a 1. El método de mínimos cuadrados minimiza:

        @error

        El término de la primera fila es:

        @error-worked

        El RMSE es { $training_error } en las filas de entrenamiento y { $test_error } en las otras { $m }.
chart-weights = Una columna de ruido merece un peso nulo. Los mínimos cuadrados le dan el que convenga a estas filas concretas.
    .title = Los pesos por mínimos cuadrados
    .x = { column-axis }
    .y = { weight-axis }

section-penalties = Dos penalizaciones
    .question = ¿Cómo cobramos por un peso?
    .text =
        Por su cuadrado, como hace **ridge** (penalización **L2**):

        @ridge

        O por su valor absoluto, como hace el **lasso** (penalización **L1**):

        @lasso

        En ambos, $α$ fija la intensidad. Los mínimos cuadrados dieron a la variable más fuerte el peso $w = { $w }$. Sus dos precios, antes de multiplicarlos por $α$, son:

        @penalties-worked
chart-penalties = Mira cerca del cero. La parábola se aplana, y un peso pequeño sale casi gratis. La V conserva su pendiente hasta el final, así que el último tramo de un peso cuesta tanto como cualquier otro.
    .title = El precio de un peso
    .x = { weight-axis }, w
    .y = Penalización

section-one = Una variable, a mano
    .question = ¿Qué le hace cada penalización a un peso?
    .text =
        Con una sola variable normalizada, el peso de mínimos cuadrados es su correlación con el objetivo, $r$. Tomemos la más fuerte, `{ $strongest }`, y $α = { $alpha }$. Ridge divide:

        @ridge-alone

        El lasso resta, conservando el signo, y se detiene en cero. Es la **umbralización suave**:

        @lasso-alone
chart-shrinking = Ridge inclina la recta, y solo vale cero donde lo vale $r$. El lasso tiene un tramo plano, en el que una variable débil se queda sin peso.
    .title = El peso, con α = { $at }
    .x = Correlación, r
    .y = { weight-axis }, w
    .slider = Penalización, α
    .frame = El lasso descarta toda variable con $|r| ≤ { $at }$.
table-one = Las fórmulas frente a la biblioteca
    .columns = Penalización | A mano | aula
    .rows = Ridge | Lasso

section-two = Dos variables, en un dibujo
    .question = ¿De dónde salen los ceros?
    .text = Sea $w_1$ el peso de `{ $strongest }`, y $w_2$ el de una variable más débil, `{ $weaker }`. Los pesos de igual error forman una elipse alrededor de la solución de mínimos cuadrados. Los de igual penalización forman una circunferencia en ridge y un rombo en el lasso. En los pesos óptimos, las dos figuras son tangentes; si no, podríamos bajar el error sin subir la penalización, o al revés.
chart-corners = La elipse puede tocar una circunferencia en cualquier punto. Un rombo lo toca a menudo en un vértice, y los vértices están en los ejes, donde un peso vale cero.
    .x = w₁
    .y = w₂
    .slider = Penalización, α
    .frame = Ridge da { $ridge1 } y { $ridge2 }. El lasso da { $lasso1 } y { $lasso2 }.

section-paths = Las trayectorias
    .question = ¿Qué les pasa a todos los pesos cuando crece $α$?
    .text = Una **trayectoria** sigue a un peso desde una penalización débil hasta una fuerte. La misma $α$ no tiene el mismo efecto en los dos métodos, así que cada uno tiene su propio rango. A partir de $α = { $largest }$, el lasso no conserva ninguna variable.
chart-paths = Cada línea es una columna. Las de ridge se acercan juntas a cero. Las del lasso llegan a cero una tras otra. En cada panel se rotulan los pesos más grandes.
    .x = α

section-choice = Elegir α
    .question = ¿Cuánta fuerza debe tener la penalización?
    .text = El error de entrenamiento no puede decirlo, porque siempre prefiere que no haya ninguna. Como con cualquier hiperparámetro, probamos muchos valores en cinco particiones de las filas de entrenamiento.
chart-choice = A la izquierda, el modelo es libre de ajustar el ruido. A la derecha, se limita prácticamente a responder la media. La línea de puntos marca el menor error de validación.

section-test = La evaluación
    .question = ¿Qué penalización conviene usar?
    .text =
        Depende de la realidad. El lasso va bien con unas pocas variables fuertes entre muchas inútiles, y ridge, con muchos efectos pequeños. Aquí { $lasso_wins ->
            [yes] el error de test del lasso es menor que el de ridge.
           *[no] el error de test del lasso no es menor que el de ridge.
        } El lasso conserva { $real_kept } de { $real } variables reales y { $noise_kept } de { $noise } columnas de ruido. Toma su elección como una lista de candidatas, no como prueba de lo que importa.
table-test = En las { $m } filas de test
    .columns = Modelo | α | Reales con peso | Ruido con peso | RMSE
    .rows = { no-penalty } | Ridge | Lasso
chart-chosen-weights = Los pesos con las penalizaciones elegidas. Donde el lasso no tiene barra, el peso es exactamente cero y esa columna no hace falta ni medirla. Cada panel tiene su escala.
    .x = { column-axis }
    .y = { weight-axis }

summary =
    - Ridge cobra por los cuadrados de los pesos, y el lasso, por sus valores absolutos.
    - Ridge encoge un peso dividiéndolo por un factor. El lasso le resta una cantidad, y por eso puede llegar a cero.
    - Normaliza primero, y elige $α$ por validación cruzada.
    - La **red elástica** mezcla las dos penalizaciones. En aula es `Lasso::l1_ratio`.

exercise-1 = Una sola variable tiene $r = 0,15$. ¿Qué peso le da cada penalización, con $α = { $alpha }$?
    .answer = Ridge da $0,15 / (1 + α) ≈ { $weak_ridge }$. El lasso da $\max(0; 0,15 - α) = { $weak_lasso }$.
exercise-2 = Solo con `{ $strongest }`, ¿cuál es la menor $α$ que anula el peso del lasso? ¿Y el de ridge?
    .answer = En el lasso es $|r| = { $r_size }$. En ridge no hay ninguna, porque $r / (1 + α)$ solo se va acercando a cero.
exercise-3 = Dos columnas son copia una de otra y necesitan un peso total de 1. Compara las penalizaciones de dárselo todo a una y de dar la mitad a cada una.
    .answer = Ridge cobra 0,5 y 0,25, así que reparte el peso. El lasso cobra 1 en ambos casos, de modo que su elección entre gemelas es arbitraria.
exercise-4 = No normalizas, y anotas una longitud en milímetros en vez de en metros. ¿Es más probable que el lasso la descarte, o menos?
    .answer = Menos. Ahora un peso 1000 veces menor hace el mismo trabajo, así que la variable sale 1000 veces más barata sin decir nada nuevo.
