# The translation is model-written.

introduction = Hasta ahora, cada fila venía con la respuesta correcta. Sin ella todavía podemos buscar estructura: grupos de filas que se parecen y direcciones en las que las filas más se diferencian. Es el aprendizaje no supervisado.
objectives =
    - seguir los dos pasos de k-medias y decir qué minimizan;
    - elegir un número de segmentos, y ponerlo en duda;
    - leer una componente principal como una suma ponderada de las variables;
    - decidir cuántas componentes conservar.

setting-segments = Número de segmentos, k
setting-variance = Porcentaje de la varianza que se conserva

section-k-means = Segmentación con k-medias
    .question = ¿Podemos repartir { $n } { cases } en unos pocos tipos sin que nadie nos diga cuáles?
    .text =
        { $own ->
            [yes] Tomamos las dos primeras variables de la tabla, `{ $feature1 }` y `{ $feature2 }`, y ocultamos la variable objetivo.
           *[no] Las diapositivas anuncian este capítulo y el siguiente sin dar ejemplos, así que volvemos a los clientes sintéticos y ocultamos quién tiene vehículo.
        } **K-medias** coloca $k$ **centros** y repite dos pasos hasta que nada se mueve:

        - asignar cada { case } al centro más cercano;
        - llevar cada centro a la media de sus { cases }.

        Ninguno de los dos puede aumentar la **inercia**, que es la suma de las distancias al cuadrado de cada { case } a su centro:

        @inertia

        Con $k = { $segments }$, la fila { $row } cae en el segmento { $segment } y aporta a esa suma:

        @inertia-worked

        { $similar ->
            [yes] Las dos variables tienen una dispersión parecida, así que no las normalizamos.
           *[no] Estas dos variables tienen dispersiones muy distintas, de modo que la más dispersa decide los segmentos casi sola. Normalízalas antes si quieres que cuenten las dos.
        }
chart-segments = Cada tipo de marca es un segmento, y cada estrella, su centro. K-medias siempre devuelve tantos segmentos como se le piden, haya o no huecos en los datos.
    .title = { $at } segmentos
    .x = { income-axis }
    .y = { age-axis }
    .centres = Centros
    .slider = Segmentos, k
    .frame = La inercia es { $inertia }.

section-profiles = Cómo son los segmentos
    .question = ¿Sirve de algo un segmento?
    .text = Su centro describe a su miembro típico. Una forma de comprobarlo es mirar algo que k-medias no haya visto, como la última columna de esta tabla. Cuanto más varíe de un segmento a otro, más nos dicen los segmentos.
table-segments = Los { $segments } segmentos
    .columns =
        Segmento | Tamaño | { income-axis } | { age-axis } | { $own ->
            [yes] Positivos (%)
           *[no] Con vehículo (%)
        }

section-elbow = ¿Cuántos segmentos?
    .question = ¿Por qué no quedarse con la $k$ de menor inercia?
    .text = Porque sería un centro para cada { case }. Con más centros siempre se puede estar más cerca. Lo que se busca es un **codo**: una $k$ a partir de la cual la mejora se vuelve pequeña de golpe.
chart-inertia =
    { $own ->
        [yes] Un quiebro marcado apuntaría a grupos reales. Una curva suave indica que los segmentos son solo una comodidad.
       *[no] La curva se dobla con suavidad, sin un codo marcado. Estos clientes se generaron como una sola nube, así que sus segmentos son una comodidad y no un descubrimiento.
    }
    .title = La inercia según k
    .x = Segmentos, k
    .y = Inercia

section-components = Las componentes principales
    .question = ¿Cómo ver { $d } medidas en un gráfico plano?
    .text =
        { $own ->
            [yes] Ahora tomamos todas las variables numéricas de la tabla.
           *[no] Ahora usamos datos reales: { $d } medidas de las células de tumores de mama.
        } Normalizamos cada una y la llamamos $u$. Una **componente principal** es una suma ponderada de todas ellas:

        @component

        La primera lleva los pesos $v$ con los que $t$ varía más de una fila a otra. La segunda hace lo mismo en perpendicular a la primera, y así sucesivamente. En la fila { $pca_row }, la primera componente vale:

        { $more_terms ->
            [yes] @component-of-many
           *[no] @component-of-two
        }
chart-first-two-components = Las componentes se han calculado sin la clase, que solo sirve para marcar los puntos. Allí donde los dos tipos se separan, lo que más varía en los datos es también lo que los distingue.
    .title = Las dos primeras componentes
    .x = Componente 1 ({ $percent1 } % de la varianza)
    .y = Componente 2 ({ $percent2 } %)

section-variance = ¿Cuántas componentes?
    .question = ¿Cuánto perdemos al quedarnos solo con unas pocas?
    .text =
        Cada variable normalizada tiene varianza 1, así que entre todas suman $d = { $d }$. Las componentes se reparten ese total. La **varianza explicada** por la primera es:

        @explained-share

        Para conservar el { $variance } % de la varianza { $needed ->
            [one] basta la primera componente.
           *[other] hacen falta las { $needed } primeras componentes.
        }
chart-explained-variance = Cada barra es la parte de una componente, y ninguna supera a la anterior. La línea las va sumando.
    .title = Varianza explicada
    .x = Componente
    .y = Parte de la varianza (%)
    .each = Cada componente
    .total = Acumulada
    .wanted = { $variance } %
table-variance = Las primeras componentes
    .columns = Componente | Explicada (%) | Acumulada (%)

summary =
    - K-medias alterna entre asignar filas y mover centros, y así reduce la inercia.
    - Siempre encuentra segmentos. La prueba de que importan es un codo, o que difieran en algo que el método no vio.
    - Las componentes principales son direcciones perpendiculares, ordenadas por su varianza.
    - Los dos métodos dependen de la escala de las variables, y ninguno mira una variable objetivo.

exercise-1 = Con un centro, la inercia es { $inertia_of_one }, y con { $segments }, { $inertia }. ¿Dónde está el centro único y qué parte de su inercia eliminan los segmentos?
    .answer = Está en la media de todos los { cases }. Los segmentos eliminan 1 − { $inertia } / { $inertia_of_one }, es decir, el { $explained } %.
exercise-2 = ¿Qué parte de la varianza falta en el gráfico de las dos primeras componentes?
    .answer = 100 − { $percent1 } − { $percent2 } = { $lost } %.
exercise-3 = ¿Cuántas componentes conservan al menos el 80 % de la varianza?
    .answer = { $needed_for_80 }, con un acumulado del { $total_for_80 } %.
exercise-4 = Multiplicas la primera variable por 1000 y repites k-medias sin normalizar. ¿Cómo quedan los segmentos?
    .answer = Las diferencias al cuadrado de esa variable se multiplican por un millón. Si antes las dispersiones eran parecidas, la otra deja de contar y los segmentos se convierten en franjas verticales.
