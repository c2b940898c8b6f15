// The AMDGPU intrinsics and library functions that the tests' kernels call.

#include "device.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// What a lane reads from one that does not run with it.
enum { JUNK = 0x5bad5bad };

int device_workitem_id_x(void) { return item_id % shape.block[0]; }
int device_workitem_id_y(void) {
  return item_id / shape.block[0] % shape.block[1];
}
int device_workitem_id_z(void) {
  return item_id / shape.block[0] / shape.block[1];
}
int device_workgroup_id_x(void) { return group_id; }
int device_workgroup_id_y(void) { return 0; }
int device_workgroup_id_z(void) { return 0; }
int device_wavefrontsize(void) { return shape.wave_size; }
void device_trap(void) { stop("the kernel traps"); }
uint32_t device_softwqm_i32(uint32_t value) { return value; }

static int own_lane(void) { return item_id % shape.wave_size; }

static int count_below(uint64_t lanes) {
  return __builtin_popcountll(lanes & ((1ull << own_lane()) - 1));
}

int device_mbcnt_lo(uint32_t lanes, int base) {
  return base + count_below(lanes);
}
int device_mbcnt_hi(uint32_t lanes, int base) {
  return base + count_below((uint64_t)lanes << 32);
}

static uint32_t read_lane(uint32_t value, uint32_t lane) {
  const uint32_t *values;
  uint64_t active = exchange(value, &values);
  lane %= shape.wave_size;
  return active >> lane & 1 ? values[lane] : JUNK;
}

uint32_t device_ds_bpermute(uint32_t address, uint32_t value) {
  uint32_t lane = address / 4;
  if (shape.permutes_in_halves)
    lane = (own_lane() & 32) | (lane & 31);
  return read_lane(value, lane);
}

uint32_t device_ds_swizzle(uint32_t value, uint32_t pattern) {
  uint32_t own = own_lane();
  uint32_t lane = ((own & pattern) | pattern >> 5) ^ pattern >> 10;
  if (pattern >> 12 == 0xc) {
    uint32_t turned =
        pattern >> 10 & 1 ? own - (pattern >> 5) : own + (pattern >> 5);
    lane = (own & pattern) | (turned & ~pattern);
  } else if (pattern >> 15) {
    stop("ds_swizzle is neither in its bit mode nor in its rotation mode");
  }
  return read_lane(value, (own & 32) | (lane & 31));
}

// From LLVM 23 on, the optimiser makes these of a ds_bpermute with a pattern.

/// The source of a lane within its row of 16.
static uint32_t dpp_source(uint32_t own, uint32_t control) {
  if (control < 0x100)
    return (own & 12) | (control >> 2 * (own & 3) & 3);
  if (control == 0x140 || control == 0x141)
    return own ^ (control == 0x140 ? 15 : 7);
  if (control >> 4 == 0x12)
    return own - control;
  if (control >> 4 == 0x15)
    return control;
  if (control >> 4 != 0x16)
    stop("this DPP control has no model");
  return own ^ control;
}

uint32_t device_update_dpp_i32(uint32_t old, uint32_t value, uint32_t control) {
  (void)old;
  uint32_t own = own_lane();
  return read_lane(value, (own & ~15) | (dpp_source(own, control) & 15));
}

uint32_t device_mov_dpp8_i32(uint32_t value, uint32_t sources) {
  uint32_t own = own_lane();
  return read_lane(value, (own & ~7) | (sources >> 3 * (own & 7) & 7));
}

uint32_t device_permlanex16_i32(uint32_t old, uint32_t value, uint32_t low,
                                uint32_t high) {
  (void)old;
  uint32_t own = own_lane(), sources = own & 8 ? high : low;
  return read_lane(value, ((own ^ 16) & ~15) | (sources >> 4 * (own & 7) & 15));
}

uint32_t device_readlane_i32(uint32_t value, uint32_t lane) {
  // The lane is a scalar operand, so the first lane's is everyone's.
  const uint32_t *lanes;
  uint64_t active = exchange(lane, &lanes);
  return read_lane(value, lanes[__builtin_ctzll(active)]);
}

uint32_t device_readfirstlane_i32(uint32_t value) {
  const uint32_t *values;
  uint64_t active = exchange(value, &values);
  return values[__builtin_ctzll(active)];
}

// The optimiser narrows these two to what it knows the word to hold. A half and
// a bfloat travel in a float's register.
#define NARROW_READS(suffix, Type)                                             \
  Type device_readlane_##suffix(Type value, uint32_t lane) {                   \
    union {                                                                    \
      uint32_t word;                                                           \
      Type value;                                                              \
    } both = {.value = value};                                                 \
    both.word = device_readlane_i32(both.word, lane);                          \
    return both.value;                                                         \
  }                                                                            \
  Type device_readfirstlane_##suffix(Type value) {                             \
    union {                                                                    \
      uint32_t word;                                                           \
      Type value;                                                              \
    } both = {.value = value};                                                 \
    both.word = device_readfirstlane_i32(both.word);                           \
    return both.value;                                                         \
  }
NARROW_READS(i1, uint32_t)
NARROW_READS(i8, uint32_t)
NARROW_READS(i16, uint32_t)
NARROW_READS(f16, float)
NARROW_READS(bf16, float)
NARROW_READS(f32, float)

uint64_t device_ballot_i64(uint32_t condition) {
  const uint32_t *values;
  uint64_t active = exchange(condition, &values), ballot = 0;
  for (int lane = 0; lane < shape.wave_size; lane++)
    ballot |= (uint64_t)(values[lane] & 1) << lane;
  return ballot & active;
}

uint32_t device_ballot_i32(uint32_t condition) {
  if (shape.wave_size != 32)
    stop("a ballot has fewer bits than the wave has lanes");
  return device_ballot_i64(condition);
}

/// Comes back in two registers, as LLVM's `{ i32, i32 }` does.
typedef struct {
  uint64_t first, second;
} Pair;

/// The odd rows of `first` change places with the even rows of `second`.
static Pair swap_rows(uint32_t first, uint32_t second, int row) {
  bool is_odd = own_lane() & row;
  uint32_t got = read_lane(is_odd ? first : second, own_lane() ^ row);
  return is_odd ? (Pair){got, second} : (Pair){first, got};
}

Pair device_permlane16_swap(uint32_t first, uint32_t second) {
  return swap_rows(first, second, 16);
}
Pair device_permlane32_swap(uint32_t first, uint32_t second) {
  return swap_rows(first, second, 32);
}

float device_fmed3_f32(float a, float b, float c) {
  return fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

float device_flush_denormal(float value) {
  return isnormal(value) || !isfinite(value) ? value : copysignf(0, value);
}

// A `gpu.printf` of at most 14 integers, which goes to standard error.
static const char *format;
static int64_t numbers[14];

int64_t __ockl_printf_begin(void) { return 0; }
int64_t __ockl_printf_append_string_n(int64_t count, const char *text) {
  format = text;
  return count;
}
int64_t __ockl_printf_append_args(int64_t count, int added, int64_t a,
                                  int64_t b, int64_t c, int64_t d, int64_t e,
                                  int64_t f, int64_t g, int is_last) {
  int64_t given[] = {a, b, c, d, e, f, g}, *all = numbers;
  memcpy(all + count, given, added * sizeof *given);
  if (is_last)
    fprintf(stderr, format, all[0], all[1], all[2], all[3], all[4], all[5],
            all[6], all[7], all[8], all[9], all[10], all[11], all[12], all[13]);
  return count + added;
}

int64_t __ockl_get_local_size(int axis) { return shape.block[axis]; }
float __ocml_pown_f32(float base, int exponent) { return pow(base, exponent); }
double __ocml_pown_f64(double base, int exponent) {
  return pow(base, exponent);
}
double __ocml_pow_f64(double base, double exponent) {
  return pow(base, exponent);
}
float __ocml_fabs_f32(float value) { return fabsf(value); }
double __ocml_fabs_f64(double value) { return fabs(value); }

/// The host's own library may lack this. A bfloat is the low bits of the
/// result.
float __truncsfbf2(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  bits = isnan(value) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  memcpy(&value, &bits, sizeof bits);
  return value;
}
