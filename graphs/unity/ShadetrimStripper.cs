// Written by `shadetrim prune`. Put it in an Editor folder, and write it again when a shader's keywords change.
// It only reports what it would strip until SHADETRIM_STRIP is among the Scripting Define Symbols.
using System;
using System.Collections.Generic;
using UnityEditor.Build;
using UnityEditor.Rendering;
using UnityEngine;
using UnityEngine.Rendering;

public class ShadetrimStripper : IPreprocessShaders
{
#if SHADETRIM_STRIP
    public static bool Enabled = true;
#else
    public static bool Enabled = false;
#endif

    // After URP's own stripping, which has 0.
    public int callbackOrder { get { return 100; } }

    public void OnProcessShader(Shader shader, ShaderSnippetData snippet, IList<ShaderCompilerData> data)
    {
        // Two shaders may share a name; a variant then stays if either wants it.
        KnownPass[] passes = Array.FindAll(
            Passes, pass => pass.Shader == shader.name && Array.IndexOf(pass.Names, snippet.passName) >= 0);
        if (passes.Length == 0) return;

        var variants = new List<HashSet<string>>();
        var seen = new HashSet<string>();
        foreach (ShaderCompilerData variant in data)
        {
            var keywords = new HashSet<string>();
            foreach (ShaderKeyword keyword in variant.shaderKeywordSet.GetShaderKeywords()) keywords.Add(keyword.name);
            variants.Add(keywords);
            seen.UnionWith(keywords);
        }

        int total = data.Count;
        int kept = 0;
        for (int i = 0; i < total; i++)
        {
            if (!Array.Exists(passes, pass => pass.Keeps(variants[i], seen, snippet.shaderType))) continue;
            if (Enabled) data[kept] = data[i];
            kept++;
        }
        if (kept == total) return;
        while (Enabled && data.Count > kept) data.RemoveAt(data.Count - 1);
        Debug.Log(string.Format("shadetrim {0} {1} of {2} variants: {3}, pass {4}, {5}",
            Enabled ? "stripped" : "would strip", total - kept, total, shader.name, snippet.passName, snippet.shaderType));
    }

    class KnownPass
    {
        public string Shader;
        public string[] Names;
        public string[] Keywords;
        public string Stages; // for each keyword: v or f if only that stage declares it
        public int Root;
        public int[] Nodes; // a decision diagram: keyword, next if off, next if on; node 0 strips and node 1 keeps

        public bool Keeps(HashSet<string> enabled, HashSet<string> seen, ShaderType stage)
        {
            foreach (string name in enabled)
            {
                if (Array.IndexOf(Keywords, name) < 0 && Array.IndexOf(EngineKeywords, name) < 0) return true;
            }
            char own = stage == ShaderType.Vertex ? 'v' : stage == ShaderType.Fragment ? 'f' : '-';
            var open = new Stack<int>();
            var visited = new HashSet<int>();
            open.Push(Root);
            while (open.Count > 0)
            {
                int node = open.Pop();
                if (node == 1) return true;
                if (node == 0 || !visited.Add(node)) continue;
                int keyword = Nodes[3 * node];
                bool on = enabled.Contains(Keywords[keyword]);
                // Another stage's keyword may have either value, unless this platform compiles stages together.
                bool hidden = Stages[keyword] != '-' && Stages[keyword] != own && !seen.Contains(Keywords[keyword]);
                if (!on) open.Push(Nodes[3 * node + 1]);
                if (on || hidden) open.Push(Nodes[3 * node + 2]);
            }
            return false;
        }
    }

    static readonly string[] EngineKeywords = { /* engine keywords */ };

    static readonly KnownPass[] Passes =
    {
        /* passes */
    };
}
