/* The layout is that of the Vorbis I specification, section 3.2.1. A read past the end gives -1. */
#include "audio/codebooks.h"

enum {
    SIGNATURE_BITS = 7 * 8,
    /* libvorbis's own encoder has books of up to 6,561 entries. */
    MAX_ENTRIES = 16384,
    MAX_VALUES = 1 << 20, /* In all books together. */
    LOOKUP_LATTICE = 1,
    LOOKUP_LIST = 2
};

static int bits_in(long value) {
    int bits = 0;
    for (; value > 0; value >>= 1) {
        bits++;
    }
    return bits;
}

/* The largest side of a cube of so many dimensions that has no more points than there are entries. */
static long lattice_side(long entries, long dimensions) {
    for (long side = 1;; side++) {
        long points = side;
        for (long done = 1; done < dimensions && points <= entries; done++) {
            points *= side;
        }
        if (points > entries) {
            return side - 1;
        }
    }
}

static void skip_lengths(oggpack_buffer *bits, long entries) {
    if (oggpack_read(bits, 1) == 1) { /* They are in order, and come as counts. */
        oggpack_adv(bits, 5);
        for (long count = 0; entries > 0 && count >= 0; entries -= count) {
            count = oggpack_read(bits, bits_in(entries));
        }
        return;
    }
    bool is_sparse = oggpack_read(bits, 1) == 1;
    for (long entry = 0; entry < entries; entry++) {
        oggpack_adv(bits, !is_sparse || oggpack_read(bits, 1) == 1 ? 5 : 0);
    }
}

static void skip_lookup(oggpack_buffer *bits, long entries, long dimensions) {
    long kind = oggpack_read(bits, 4);
    if (kind == LOOKUP_LATTICE || kind == LOOKUP_LIST) {
        oggpack_adv(bits, 2 * 32);
        long value_bits = oggpack_read(bits, 4) + 1;
        long count = kind == LOOKUP_LIST ? entries * dimensions : lattice_side(entries, dimensions);
        oggpack_adv(bits, (int)(1 + count * value_bits));
    }
}

bool vsp_codebooks_are_sane(const ogg_packet *header) {
    oggpack_buffer bits;
    oggpack_readinit(&bits, header->packet, (int)header->bytes);
    oggpack_adv(&bits, SIGNATURE_BITS);
    long values = 0;
    for (long books = oggpack_read(&bits, 8) + 1; books > 0; books--) {
        oggpack_adv(&bits, 24);
        long dimensions = oggpack_read(&bits, 16);
        long entries = oggpack_read(&bits, 24);
        if (dimensions < 1 || entries < 0 || entries > MAX_ENTRIES ||
            entries * dimensions > MAX_VALUES - values) {
            return false;
        }
        values += entries * dimensions;
        skip_lengths(&bits, entries);
        skip_lookup(&bits, entries, dimensions);
    }
    return oggpack_read(&bits, 1) >= 0;
}
