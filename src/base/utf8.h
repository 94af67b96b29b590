/* utf8.h: reading and writing UTF-8 that may be damaged. */
#pragma once

#include "base/buffer.h"

#define UTF8_REPLACEMENT 0xFFFDu
#define UTF8_INVALID UINT32_MAX
#define UTF8_BOM "\xEF\xBB\xBF"

/* Takes one character off a text that is not empty. A damaged sequence gives UTF8_INVALID and
 * loses its longest valid start, as Unicode recommends. */
uint32_t utf8_take(slice *text);
bool utf8_is_ascii(slice text);
bool utf8_is_valid(slice text);
void utf8_add(buffer *out, uint32_t code_point);
void utf8_add_repaired(buffer *out, slice text); /* Damage becomes U+FFFD. */
size_t utf8_width(slice text);                   /* Terminal columns; colour codes take none. */
slice utf8_head(slice text, size_t max_bytes);   /* Never cuts inside a character. */

/* Would a terminal act on it, rather than show it? Direction overrides count. */
bool utf8_is_control(uint32_t code_point);
