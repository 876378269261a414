// Just enough of Unity's editor API to run a stripping script. Each line of the file named on the command line is
// one call: shader|pass|stage|variant|variant..., and each line printed holds the variants that are left.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UnityEngine
{
    public class Shader { public string name; }
    public static class Debug { public static void Log(object message) { Console.Error.WriteLine(message); } }
}

namespace UnityEngine.Rendering
{
    public struct ShaderKeyword { public string name; }

    public struct ShaderKeywordSet
    {
        internal string text;
        public ShaderKeyword[] GetShaderKeywords()
        {
            return text.Split(' ').Where(word => word != "").Select(word => new ShaderKeyword { name = word }).ToArray();
        }
    }
}

namespace UnityEditor.Rendering
{
    public enum ShaderType { Vertex = 1, Fragment = 2 }
    public struct ShaderSnippetData { public ShaderType shaderType; public string passName; }
    public struct ShaderCompilerData { public UnityEngine.Rendering.ShaderKeywordSet shaderKeywordSet; }
}

namespace UnityEditor.Build
{
    using UnityEditor.Rendering;

    public interface IPreprocessShaders
    {
        int callbackOrder { get; }
        void OnProcessShader(UnityEngine.Shader shader, ShaderSnippetData snippet, IList<ShaderCompilerData> data);
    }

    static class Build
    {
        static void Main(string[] arguments)
        {
            IPreprocessShaders stripper = new ShadetrimStripper();
            foreach (string[] call in File.ReadAllLines(arguments[0]).Select(line => line.Split('|')))
            {
                var snippet = new ShaderSnippetData { passName = call[1], shaderType = (ShaderType)Enum.Parse(typeof(ShaderType), call[2]) };
                List<ShaderCompilerData> data = call.Skip(3)
                    .Select(text => new ShaderCompilerData { shaderKeywordSet = { text = text } }).ToList();
                stripper.OnProcessShader(new UnityEngine.Shader { name = call[0] }, snippet, data);
                Console.WriteLine(string.Concat(data.Select(variant => "|" + variant.shaderKeywordSet.text)) + ".");
            }
        }
    }
}
