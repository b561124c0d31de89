// Reads every tag of an ICC profile, and converts one colour with it.

#include <lcms2.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static cmsHPROFILE lab;
  if (lab == NULL) lab = cmsCreateLab4Profile(NULL);
  cmsHPROFILE profile = cmsOpenProfileFromMem(data, (cmsUInt32Number)size);
  if (profile == NULL) return 0;
  for (cmsInt32Number i = 0; i < cmsGetTagCount(profile); ++i)
    cmsReadTag(profile, cmsGetTagSignature(profile, i));
  const cmsUInt32Number format = cmsFormatterForColorspaceOfProfile(profile, 1, FALSE);
  cmsHTRANSFORM transform =
      cmsCreateTransform(profile, format, lab, TYPE_Lab_8, INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE);
  if (transform != NULL) {
    const uint8_t in[cmsMAXCHANNELS] = {128, 64, 32};
    uint8_t out[cmsMAXCHANNELS];
    cmsDoTransform(transform, in, out, 1);
    cmsDeleteTransform(transform);
  }
  cmsCloseProfile(profile);
  return 0;
}
