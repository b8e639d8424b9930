import { each } from '../notation.mjs';

export const cases = [
  ...each('fft ifft irfft hfft', 'zm', 'nd.fft'),
  ...each('rfft ihfft', 'm', 'nd.fft'),
  ...each('fft2 ifft2 fftn ifftn irfft2 irfftn', 'zm', 'nd.fft'),
  ...each('rfft2 rfftn fftshift ifftshift', 'm', 'nd.fft'),
  ...each('fftfreq rfftfreq', 'n', 'nd.fft'),
  'nd.fft.fft(z)',
  'nd.fft.rfft(x)',
];
