# find_package(volery) gives volery::volery, the shared library, which needs nothing else. The
# component "static" adds volery::volery_static, which needs Highway's package.
include(${CMAKE_CURRENT_LIST_DIR}/volery-targets.cmake)

foreach(volery_component ${volery_FIND_COMPONENTS})
  if(volery_component STREQUAL "static")
    include(CMakeFindDependencyMacro)
    find_dependency(hwy 1.0.3)
    find_dependency(Threads)
    include(${CMAKE_CURRENT_LIST_DIR}/volery_static-targets.cmake)
    set(volery_static_FOUND TRUE)
  elseif(volery_FIND_REQUIRED_${volery_component})
    set(volery_FOUND FALSE)
    set(volery_NOT_FOUND_MESSAGE "There is no component ${volery_component}; the only one is static.")
  endif()
endforeach()
