/* store_pixels for 16-byte vectors with no interleaving store. Their header defines the zips first. */
#ifndef VSP_COLOR_VECTOR_ZIPPED_STORE_H
#define VSP_COLOR_VECTOR_ZIPPED_STORE_H

VECTOR_INLINE void store_pixels(uint8_t *pixels, vector red, vector green, vector blue, vector alpha) {
    vector low[2] = {zip_low_8(red, green), zip_low_8(blue, alpha)};
    vector high[2] = {zip_high_8(red, green), zip_high_8(blue, alpha)};
    store(pixels, zip_low_16(low[0], low[1]));
    store(pixels + 16, zip_high_16(low[0], low[1]));
    store(pixels + 32, zip_low_16(high[0], high[1]));
    store(pixels + 48, zip_high_16(high[0], high[1]));
}

#endif
