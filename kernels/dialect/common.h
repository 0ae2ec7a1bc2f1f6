// Words that are made of other words.

/// A rank or distance beyond every real one.
#define FAR 3e38f

/// This worker's share of `n` things that the crew of one of `rows` rows has to do.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name that is being declared
#define FOR_PART(i, n, rows) for (int i = MY_PART(rows), i##_step = CREW(rows); i < (n); i += i##_step)

/// Waits until a crew's memory is written. The whole team must reach it.
#define crew_sync(rows)                                                                                                \
    if (CREW(rows) > 1)                                                                                                \
    team_sync()

/// Floats in a row of parts: a number for each of `padded` neurons from each member of its crew.
HELPER int crew_room(TEAM int padded) {
    return GPU_FORM && WORKERS > padded ? WORKERS : padded;
}

/// Each member of a row's crew has left its part of a sum at MY_PART · rows + row. Adds them up at `row`, for the
/// worker that FOR_MY gives it to. The whole team must reach it.
HELPER void crew_add(TEAM GLOBAL float* parts, int rows) {
    crew_sync(rows);
    FOR_MY (row, CREW(rows) > 1 ? rows : 0) {
        float sum = 0;
        OVERLAPPED
        for (int part = 0; part < CREW(rows); ++part)
            sum += parts[part * rows + row];
        parts[row] = sum;
    }
}

/// Where vector `i` of a row lies, in a table of `rows` rows of `width` vectors that workers own by rows.
HELPER size_t cell(int row, int i, int rows, int width) {
    // A core walks along its own row. GPU threads walk in step, and like their numbers side by side.
    return GPU_FORM ? (size_t)i * rows + row : ((size_t)row * width + i) * LANES;
}
