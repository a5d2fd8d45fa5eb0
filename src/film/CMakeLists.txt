add_library(volery_film STATIC
  canvas.cpp ffmpeg.cpp flight_footage.cpp format.cpp frame_files.cpp picture_reels.cpp
  point_reels.cpp track_footage.cpp track_path.cpp track_scene.cpp video.cpp)
volery_configure(volery_film)
target_link_libraries(volery_film PUBLIC volery_io)
