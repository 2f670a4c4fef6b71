# The fonts that travel with the program where there is no Fontconfig. app/fonts/from_list.cpp names the same files.
set(shipped_fonts
  /usr/share/fonts/opentype/inter/Inter-Regular.otf
  /usr/share/fonts/opentype/inter/Inter-SemiBold.otf
  /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
  /usr/share/fonts/truetype/wqy/wqy-microhei.ttc)
