target_sources(volery_engine PRIVATE
  backdrop.cpp bird_shapes.cpp camera.cpp flock_drawing.cpp inspection_marks.cpp outline.cpp
  painter.cpp palette.cpp pose.cpp props.cpp sky.cpp specks.cpp)
