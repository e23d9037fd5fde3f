introduction = So far every row came with the right answer. Without one, we can still look for structure: groups of rows that resemble each other, and directions in which the rows differ most. This is unsupervised learning.
objectives =
    - follow the two steps of k-means, and say what they minimise;
    - choose a number of segments, and doubt it;
    - read a principal component as a weighted sum of the features;
    - decide how many components to keep.

setting-segments = The number of segments, k
setting-variance = The percentage of the variance to keep

section-k-means = Segments by k-means
    .question = Can we sort { $n } { cases } into a few kinds, with nobody telling us the kinds?
    .text =
        { $own ->
            [yes] We take the table's first two features, `{ $feature1 }` and `{ $feature2 }`, and hide the target.
           *[no] The slides name this chapter and the next without an example, so we reuse the synthetic vehicle customers, and hide who owns one.
        } **k-means** places $k$ **centres**, and repeats two steps until nothing moves:

        - give each { case } to the nearest centre;
        - move each centre to the mean of its { cases }.

        Neither step can raise the **inertia**, the sum of squared distances from each { case } to its own centre:

        @inertia

        With $k = { $segments }$, row { $row } falls in segment { $segment }, and adds to that sum:

        @inertia-worked

        { $similar ->
            [yes] The two features have similar spreads, so we leave them unscaled.
           *[no] These two features have very different spreads, so the wider one decides the segments nearly alone. Standardise them first if both should count.
        }
chart-segments = Each kind of mark is a segment, and each star its centre. k-means always returns as many segments as it is asked for, whether or not the data has gaps.
    .title = { $at } segments
    .x = { income-axis }
    .y = { age-axis }
    .centres = Centres
    .slider = Segments, k
    .frame = The inertia is { $inertia }.

section-profiles = What the segments are like
    .question = Is a segment of any use?
    .text = Its centre describes its typical member. One check is to look at something that k-means never saw, such as the last column here. The more that column differs between segments, the more they tell us.
table-segments = The { $segments } segments
    .columns =
        Segment | Size | { income-axis } | { age-axis } | { $own ->
            [yes] Positive (%)
           *[no] With a vehicle (%)
        }

section-elbow = How many segments?
    .question = Why not take the $k$ with the least inertia?
    .text = Because that would be one centre for each { case }. More centres can always lie closer. So we look for an **elbow**: a $k$ after which the gains suddenly become small.
chart-inertia =
    { $own ->
        [yes] A sharp bend would suggest real groups. A smooth curve means that the segments are a convenience.
       *[no] The curve bends smoothly, with no sharp elbow. These customers were generated as a single cloud, so their segments are a convenience and not a discovery.
    }
    .title = Inertia against k
    .x = Segments, k
    .y = Inertia

section-components = Principal components
    .question = How can we look at { $d } measurements on one flat chart?
    .text =
        { $own ->
            [yes] Now we take all the table's numeric features.
           *[no] Now we take real data: { $d } measurements of the cells of breast tumours.
        } We standardise each one, and call it $u$. A **principal component** is a weighted sum of them:

        @component

        The first has the weights $v$ that make $t$ vary most from row to row. The second does the same at right angles to the first, and so on. For row { $pca_row }, the first component is:

        { $more_terms ->
            [yes] @component-of-many
           *[no] @component-of-two
        }
chart-first-two-components = The components were found without the class, which only marks the points. Wherever the two kinds part, the data's main variation is also what tells them apart.
    .title = The first two components
    .x = Component 1 ({ $percent1 }% of the variance)
    .y = Component 2 ({ $percent2 }%)

section-variance = How many components?
    .question = How much do we lose by keeping only a few?
    .text =
        Each standardised feature has a variance of 1, so together they have $d = { $d }$. The components share out that total. The first one's **explained variance** is:

        @explained-share

        To keep { $variance }% of the variance, we need { $needed ->
            [one] only the first component.
           *[other] the first { $needed } components.
        }
chart-explained-variance = Each bar is one component's share, and none is taller than the one before. The line adds them up.
    .title = Explained variance
    .x = Component
    .y = Share of the variance (%)
    .each = Each component
    .total = Running total
    .wanted = { $variance }%
table-variance = The first components
    .columns = Component | Explained (%) | Running total (%)

summary =
    - k-means alternates between assigning rows and moving centres, and so lowers the inertia.
    - It always finds segments. An elbow, or a difference in something it never saw, is the evidence that they matter.
    - Principal components are perpendicular directions, in order of variance.
    - Both methods depend on the features' scales, and neither looks at a target.

exercise-1 = With one centre the inertia is { $inertia_of_one }, and with { $segments } it is { $inertia }. Where does the single centre lie, and what share of its inertia do the segments remove?
    .answer = It lies at the mean of all the { cases }. The segments remove 1 − { $inertia } / { $inertia_of_one }, which is { $explained }%.
exercise-2 = What share of the variance is missing from the chart of the first two components?
    .answer = 100 − { $percent1 } − { $percent2 } = { $lost }%.
exercise-3 = How many components keep at least 80% of the variance?
    .answer = { $needed_for_80 }, with a running total of { $total_for_80 }%.
exercise-4 = You multiply the first feature by 1,000 and run k-means again, without standardising. What do the segments look like?
    .answer = That feature's squared differences grow a million times. If the spreads were similar before, the other feature stops counting, and the segments become vertical stripes.
