/* Giving each unit its embedding level, and reordering by those: UAX #9, sections 3.3 and 3.4.
 * Isolates can put the parts of a word in any order, so a key must follow them. With capitals for
 * the controls RLI, LRI and PDI:
 *
 *     written    R L pal P L pay P P
 *     seen       paypal
 */
#include "idna/display/units.h"

enum { LRE = 0x202A, RLE, PDF, LRO, RLO, LRI = 0x2066, RLI, FSI, PDI };
enum { MAX_LEVEL = 125 };

typedef struct unit {
    uint32_t start;
    uint32_t len;
    uint32_t waiting_before; /* as sequence.waiting was when this neutral unit came */
    uint32_t level;
} unit;

/* An isolating run sequence, as far as it has been read. */
typedef struct sequence {
    uint32_t level;
    ew_way last_way;           /* which is not neutral */
    ew_bidi_class last_letter; /* kept here while an isolate is open */
    uint32_t waiting;          /* the number, from 1, of the last neutral unit since; or 0 */
} sequence;

/* An entry of the directional status stack. */
typedef struct status {
    uint32_t level;
    ew_way override;
    bool is_isolate;
    sequence outer; /* the one that an isolate interrupts */
} status;

typedef struct job {
    ew_unit_reader reader;
    unit *units;
    uint32_t count;
    sequence current;
    uint32_t overflow_isolates;
    uint32_t overflow_embeddings;
    uint32_t isolates;
    status *top;
    status stack[MAX_LEVEL + 1];
} job;

static ew_way way_of(uint32_t level)
{
    return level % 2 == 0 ? EW_WAY_LTR : EW_WAY_RTL;
}

/* Rules N1 and N2, for the neutral units that wait for text which goes `way`. Those at the end of
 * an isolate or of the text need no call: beyond them is their own way, so they keep their level.
 */
EW_COLD static void settle_neutrals(job *j, ew_way way)
{
    sequence *const s = &j->current;
    for (; s->waiting > 0; s->waiting = j->units[s->waiting - 1].waiting_before)
        if (way == s->last_way && way != way_of(s->level))
            j->units[s->waiting - 1].level++;
    s->last_way = way;
}

/* Rule X10: what lies beyond the end of a sequence goes the way of the higher level. */
EW_COLD static void start_sequence(job *j)
{
    const ew_way between = way_of(EW_MAX(j->current.level, j->top->level));
    settle_neutrals(j, between);
    j->current.level = j->top->level;
    j->reader.last_letter = between == EW_WAY_LTR ? EW_CLASS_L : EW_CLASS_R;
}

/* Rule X6. */
EW_COLD static ew_way read_overridden(ew_unit_reader *r, ew_way override)
{
    if (override == EW_WAY_NEUTRAL)
        return ew_read_unit(r);
    ew_units_pass_character(r);
    return override;
}

/* Reads a unit, with rules I1 and I2. A control of an isolate is a unit with no text. It stays
 * neutral under an override, against the standard but as in ICU, which lays out browsers' text. */
EW_COLD static void add_unit(job *j)
{
    ew_unit_reader *const r = &j->reader;
    if (j->current.level != j->top->level)
        start_sequence(j);
    const size_t start = r->at;
    const bool is_control = ew_is_bidi_override(r->next.code_point);
    const bool is_number = j->top->override == EW_WAY_NEUTRAL &&
                           (r->next_class == EW_CLASS_EN || r->next_class == EW_CLASS_AN);
    const ew_way way = is_control ? EW_WAY_NEUTRAL : read_overridden(r, j->top->override);
    unit *const u = &j->units[j->count++];
    *u = (unit){(uint32_t)start, (uint32_t)(r->at - start), j->current.waiting, j->top->level};
    if (way == EW_WAY_NEUTRAL) {
        j->current.waiting = j->count;
        return;
    }
    settle_neutrals(j, way);
    if (way != way_of(u->level))
        u->level++;
    if (is_number && way_of(u->level) == EW_WAY_RTL)
        u->level++;
}

/* Rule X5c: true if the first letter of the isolate that starts at `r` is right-to-left. */
EW_COLD static bool starts_right_to_left(ew_unit_reader r)
{
    for (size_t depth = 0; r.at < r.text.len; ew_units_advance(&r)) {
        if (ew_in_range(r.next.code_point, LRI, FSI))
            depth++;
        else if (r.next.code_point == PDI)
            depth--;
        if (depth == 0 || (depth == 1 && r.next_class <= EW_CLASS_AL))
            return depth == 1 && r.next_class != EW_CLASS_L;
    }
    return false;
}

/* Rules X2 to X5c. */
EW_COLD static void open_level(job *j, uint32_t c)
{
    const bool is_isolate = c >= LRI;
    if (is_isolate)
        add_unit(j);
    const bool has_room = j->overflow_isolates == 0 && j->overflow_embeddings == 0;
    const bool is_odd = c == RLE || c == RLO || c == RLI ||
                        (c == FSI && has_room && starts_right_to_left(j->reader));
    const uint32_t level = is_odd ? (j->top->level + 1) | 1 : (j->top->level + 2) & ~1U;
    if (level > MAX_LEVEL || !has_room) {
        if (is_isolate)
            j->overflow_isolates++;
        else if (j->overflow_isolates == 0)
            j->overflow_embeddings++;
        return;
    }
    j->current.last_letter = j->reader.last_letter;
    *++j->top = (status){level, c == LRO || c == RLO ? way_of(level) : EW_WAY_NEUTRAL, is_isolate,
                         j->current};
    if (is_isolate) {
        j->isolates++;
        j->current.waiting = 0;
        start_sequence(j);
    }
}

/* Ends the innermost isolate, and goes on with the sequence round it. */
EW_COLD static void leave_isolate(job *j)
{
    while (!j->top->is_isolate)
        j->top--;
    j->current = j->top->outer;
    j->reader.last_letter = j->current.last_letter;
    j->top--;
    j->isolates--;
    j->overflow_embeddings = 0;
}

/* Rules X6a and X7. */
EW_COLD static void close_level(job *j, uint32_t c)
{
    if (c == PDI) {
        if (j->overflow_isolates > 0)
            j->overflow_isolates--;
        else if (j->isolates > 0)
            leave_isolate(j);
        add_unit(j);
    } else if (j->overflow_isolates == 0) {
        if (j->overflow_embeddings > 0)
            j->overflow_embeddings--;
        else if (j->top > j->stack && !j->top->is_isolate)
            j->top--;
    }
}

/* Rule L2. */
EW_COLD static void reverse_by_levels(unit *units, size_t count)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = EW_MAX(highest, units[i].level);
    for (uint32_t level = highest; level > 0; level--) {
        for (size_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && units[end].level >= level)
                end++;
            for (size_t last = end; first + 1 < last; first++, last--) {
                const unit moved = units[first];
                units[first] = units[last - 1];
                units[last - 1] = moved;
            }
        }
    }
}

EW_COLD static void find_levels(job *j)
{
    for (ew_units_advance(&j->reader); j->reader.at < j->reader.text.len;) {
        const uint32_t c = j->reader.next.code_point;
        if (!ew_is_bidi_override(c)) {
            add_unit(j);
            continue;
        }
        if (c == PDF || c == PDI)
            close_level(j, c);
        else
            open_level(j, c);
        ew_units_advance(&j->reader);
    }
}

EW_COLD void ew_put_by_levels(ew_buf *out, ew_str text)
{
    ew_buf units = {0};
    job j = {.reader = {.text = text},
             .units = ew_scratch_room(&units, text.len, sizeof(unit)),
             .current = {.last_way = EW_WAY_LTR}};
    j.top = j.stack;
    if (j.units) {
        find_levels(&j);
        reverse_by_levels(j.units, j.count);
        for (size_t i = 0; i < j.count; i++)
            ew_put(out, text.data + j.units[i].start, j.units[i].len);
    }
    ew_scratch_free(&units, out);
}
