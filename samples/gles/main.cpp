// Draws a shadowed material with OpenGL ES 3.1, from the manifest, the generated header and
// <shadetrim/lighting.h> alone.
//   sample-gles build/samples/gles/clay picture.ppm

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <json/json.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "clay/clay.h"
#include "stage.h"

namespace {

void require(bool holds, const std::string& message) {
  if (!holds) throw std::runtime_error(message);
}

void openContext() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  require(eglInitialize(display, nullptr, nullptr), "there is no EGL display");
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
          "there is no OpenGL ES 3.1");
}

template <class T>
GLuint makeBuffer(GLenum kind, std::span<const T> contents) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(contents.size_bytes()), contents.data(), GL_STATIC_DRAW);
  return buffer;
}

template <class Block>
GLuint makeUniforms(const Block& block) {
  return makeBuffer<Block>(GL_UNIFORM_BUFFER, {&block, 1});
}

/// Returns the texture, and leaves it attached to the bound framebuffer.
GLuint attachTexture(GLenum attachment, GLenum format, GLsizei size) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, size, size);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
  return texture;
}

void beginTarget(GLsizei size) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size, size);
}

/// The output folder of one shader.
class Shaders {
 public:
  explicit Shaders(std::string folder) : folder_(std::move(folder)) {
    std::istringstream(read("manifest.json")) >> manifest_;
  }

  /// Links the pass's first variant, and binds what its slots name. An engine would choose by "keywords".
  void use(const std::string& passName, const std::map<std::string, GLuint>& objects) const {
    const Json::Value& passes = manifest_["passes"];
    const auto pass = std::find_if(passes.begin(), passes.end(),
                                   [&](const Json::Value& one) { return one["name"] == passName; });
    require(pass != passes.end(), "the manifest has no pass " + passName);
    const GLuint program = glCreateProgram();
    for (const auto& [stage, kind] :
         {std::pair{"vertex", GL_VERTEX_SHADER}, {"fragment", GL_FRAGMENT_SHADER}}) {
      const Json::Value& described = manifest_["programs"][(*pass)["variants"][0][stage].asString()];
      const std::string source = read(described["files"]["essl"].asString());
      const char* text = source.c_str();
      const GLuint shader = glCreateShader(kind);
      glShaderSource(shader, 1, &text, nullptr);
      glCompileShader(shader);
      glAttachShader(program, shader);
      for (const Json::Value& slot : described["slots"]["essl"]) bind(slot, objects);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "the pass " + passName + " does not link");
    glUseProgram(program);
  }

 private:
  std::string read(const std::string& name) const {
    std::ifstream file(folder_ + "/" + name);
    require(file.is_open(), "cannot read " + folder_ + "/" + name);
    return (std::ostringstream() << file.rdbuf()).str();
  }

  /// A texture that is not given, here the reflection probe, reads as black.
  static void bind(const Json::Value& slot, const std::map<std::string, GLuint>& objects) {
    const auto object = objects.find(slot["resource"].asString());
    if (slot["kind"] == "uniform_buffer") {
      require(object != objects.end(), "this sample cannot fill " + slot["resource"].asString());
      glBindBufferBase(GL_UNIFORM_BUFFER, slot["slot"].asUInt(), object->second);
    } else if (object != objects.end()) {
      glActiveTexture(GL_TEXTURE0 + slot["slot"].asUInt());
      glBindTexture(GL_TEXTURE_2D, object->second);
    }
  }

  std::string folder_;
  Json::Value manifest_;
};

/// Returns the number of vertices. Locations are fixed by semantic: POSITION is 0 and NORMAL is 1.
GLsizei bindStage() {
  const std::vector<sample::Vertex> vertices = sample::stageVertices();
  GLuint layout = 0;
  glGenVertexArrays(1, &layout);
  glBindVertexArray(layout);
  glBindVertexBuffer(0, makeBuffer<sample::Vertex>(GL_ARRAY_BUFFER, vertices), 0, sizeof(sample::Vertex));
  for (const GLuint location : {0, 1}) {
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, 3, GL_FLOAT, GL_FALSE, location * sizeof(shadetrim::Float3));
    glVertexAttribBinding(location, 0);
  }
  return static_cast<GLsizei>(vertices.size());
}

void drawStage(const Shaders& shaders) {
  const shadetrim::Result<sample::Uniforms> uniforms = sample::stageUniforms();
  require(static_cast<bool>(uniforms), uniforms.failure().message());
  shaders::clay::UnityPerMaterial material{};
  std::ranges::copy(sample::clayColor, material._BaseColor);
  material._Smoothness = sample::claySmoothness;
  std::map<std::string, GLuint> objects = {{"UnityPerCamera", makeUniforms(uniforms->camera)},
                                           {"UnityLighting", makeUniforms(uniforms->lighting)},
                                           {"ShadowCasterSlices", makeUniforms(uniforms->caster)},
                                           {"UnityPerDraw", makeUniforms(uniforms->draw)},
                                           {"UnityPerMaterial", makeUniforms(material)}};
  const GLsizei vertices = bindStage();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glFrontFace(GL_CW);

  beginTarget(sample::shadowSize);
  objects["_MainLightShadowmapTexture"] =
      attachTexture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, sample::shadowSize);
  // As sampler_LinearClampCompare
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glClear(GL_DEPTH_BUFFER_BIT);
  shaders.use("ShadowCaster", objects);
  glDrawArrays(GL_TRIANGLES, 0, vertices);

  beginTarget(sample::pictureSize);
  attachTexture(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, sample::pictureSize);
  attachTexture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, sample::pictureSize);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  shaders.use("ForwardLit", objects);
  glDrawArrays(GL_TRIANGLES, 0, vertices);
}

void savePicture(const std::string& path) {
  constexpr size_t size = sample::pictureSize;
  std::vector<char> rgba(4 * size * size);
  glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
  require(glGetError() == GL_NO_ERROR, "OpenGL reports an error");
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << size << ' ' << size << "\n255\n";
  for (size_t row = size; row-- > 0;) {
    for (size_t column = 0; column < size; ++column) file.write(&rgba[4 * (row * size + column)], 3);
  }
  require(file.flush().good(), "cannot write " + path);
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: sample-gles SHADER_FOLDER PICTURE.ppm\n";
    return 2;
  }
  try {
    openContext();
    drawStage(Shaders(arguments[1]));
    savePicture(arguments[2]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
