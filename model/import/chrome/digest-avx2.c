/* Finds the ends of strings and numbers 32 bytes at a time. The gain is less in the width than in
 * having no branch that depends on a length. */
#include "model/import/chrome/digest.h"

#ifdef __x86_64__

#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2")
#endif

/* NOLINTBEGIN(portability-simd-intrinsics): digest-portable.c is for other processors. */
static inline const char *
find_string_stop (const char *at)
{
  for (;; at += sizeof (__m256i))
    {
      __m256i bytes = _mm256_loadu_si256 ((const __m256i_u *) at);
      __m256i stops = _mm256_or_si256 (_mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('"')),
                                       _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('\\')));
      guint32 mask = (guint32) _mm256_movemask_epi8 (
          _mm256_or_si256 (stops, _mm256_cmpeq_epi8 (bytes, _mm256_setzero_si256 ())));

      if (mask != 0)
        return at + _tzcnt_u32 (mask);
    }
}

static inline guint32
find_non_digits (const char *at)
{
  /* Moves '0' to the lowest signed byte, so that one comparison finds what is above '9'. */
  __m256i moved = _mm256_add_epi8 (_mm256_loadu_si256 ((const __m256i_u *) at),
                                   _mm256_set1_epi8 (-G_MININT8 - '0'));

  return (guint32) _mm256_movemask_epi8 (
      _mm256_cmpgt_epi8 (moved, _mm256_set1_epi8 (G_MININT8 + 9)));
}
/* NOLINTEND(portability-simd-intrinsics) */

#include "model/import/chrome/digest-body.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

LsChromeDigestFunc
ls_chrome_find_vector_digest (void)
{
  return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2") ? digest_stretch : NULL;
}

#else

LsChromeDigestFunc
ls_chrome_find_vector_digest (void)
{
  return NULL;
}

#endif
