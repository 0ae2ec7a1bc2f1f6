// Words that are made of other words.

/// A rank or distance beyond every real one.
#define FAR 3e38f

/// This worker's share of `n` things that the crew of one of `rows` rows has to do.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name that is being declared
#define FOR_PART(i, n, rows) for (int i = MY_PART(rows), i##_step = CREW(rows); i < (n); i += i##_step)

/// Where vector `i` of a row lies, in a table of `rows` rows of `width` vectors that workers own by rows.
HELPER size_t cell(int row, int i, int rows, int width) {
    // A core walks along its own row. GPU threads walk in step, and like their numbers side by side.
    return GPU_FORM ? (size_t)i * rows + row : ((size_t)row * width + i) * LANES;
}
