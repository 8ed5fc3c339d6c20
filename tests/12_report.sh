#!/usr/bin/env bash
# The report on a file says what was searched.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
need_device

# 1,000 blank spectra of 8 channels, from 1024 MHz down by 16, every 1/1024 s. The header claims 200.
{
  printf '\x0c\0\0\0HEADER_START'
  printf '\x06\0\0\0nchans\x08\0\0\0'
  printf '\x05\0\0\0nbits\x08\0\0\0'
  printf '\x08\0\0\0nsamples\xc8\0\0\0'
  printf '\x05\0\0\0tsamp\0\0\0\0\0\0\x50\x3f'
  printf '\x04\0\0\0fch1\0\0\0\0\0\0\x90\x40'
  printf '\x04\0\0\0foff\0\0\0\0\0\0\x30\xc0'
  printf '\x0a\0\0\0HEADER_END'
  head -c 8000 /dev/zero
} >"$temp/blank.fil"
search=("$bin/12_pulse_search" --input "$temp/blank.fil" --dm-max 10)

expect 0 "1,000 samples of 8 channels, 1.0 s; 22 trials from DM 0 to 10" "${search[@]}"
grep -q "DM step 0.5; widths 1 to 256" "$temp/said" || fail "no step or widths"
grep -q "^100.00% of the samples were flagged" "$temp/said" || fail "nothing about flagging"
! grep -q "note:" "$temp/said" || fail "the default step got a note"

expect 0 '"dm_step":0.5,"trials":22,"widths":\[1,2,4,8,16,32,64,128,256\],"flagged_fraction":1.0' "${search[@]}" --json
expect 0 "note: the DM step is 5," "${search[@]}" --trials 3
