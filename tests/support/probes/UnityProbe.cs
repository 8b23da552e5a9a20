// Imports an FBX twice, as Unity would call the postprocessor, then feeds the receiver.
// Each line of the input is a command, with tabs between its fields.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;
using Gunfeel;
using UnityEditor;
using UnityEngine;

static class UnityProbe
{
    static readonly List<string[]> takes = new List<string[]>();
    static readonly ModelImporter importer = new ModelImporter();
    static readonly Animator animator = new Animator();
    static GunfeelReceiver receiver;

    static void Main(string[] arguments)
    {
        Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
        for (string line; (line = Console.ReadLine()) != null;)
        {
            var fields = line.Split('\t');
            if (fields[0] == "take") takes.Add(fields);
            if (fields[0] == "import") Import(arguments[0]);
            if (fields[0] == "own") Clip(fields[1]).events = Clip(fields[1]).events.Append(new AnimationEvent { time = 1, functionName = "Mine" }).ToArray();
            if (fields[0] == "play") Play(fields[1], float.Parse(fields[2]), float.Parse(fields[3]));
            if (fields[0] == "next") animator.next = fields[1] == "" ? null : fields[1];
            if (fields[0] == "disable") Call(receiver, "OnDisable");
        }
        foreach (var clip in importer.clipAnimations)
        {
            Print("clip", clip.name, clip.loopTime, clip.hasAdditiveReferencePose ? clip.additiveReferencePoseFrame : -1);
            foreach (var each in clip.events) Print("event", clip.name, each.time, each.functionName);
        }
        foreach (var reference in AnimationUtility.references) Print("reference", reference);
        foreach (var error in Debug.errors) Print("error", error);
        Print("importer", importer.animationCompression, importer.resampleCurves, importer.animationType);
        Print("motion", importer.motionNodeName, animator.applyRootMotion);
    }

    static void Import(string path)
    {
        importer.defaultClipAnimations = takes.Select(take => new ModelImporterClipAnimation { name = take[1], takeName = take[1], lastFrame = float.Parse(take[2]) }).ToArray();
        var postprocessor = new GunfeelPostprocessor { assetPath = path, assetImporter = importer };
        var root = new GameObject { animator = animator };
        Call(postprocessor, "OnPreprocessModel");
        Call(postprocessor, "OnPreprocessAnimation");
        foreach (var take in takes) Call(postprocessor, "OnPostprocessAnimation", root, new AnimationClip { name = take[1] });
        Call(postprocessor, "OnPostprocessModel", root);
        importer.importSettingsMissing = false;
        if (root.components.Count == 0) return;
        receiver = (GunfeelReceiver)root.components.Single();
        receiver.beside = animator;
        Call(receiver, "Awake");
        receiver.Events.Fired += data => Print("heard", "instant", data.type, data.type == "cost" ? data.Number("amount").ToString() : data.Text("name"));
        receiver.Events.Opened += data => Print("heard", "open", data.type, "");
        receiver.Events.Closed += (data, cut) => Print("heard", "close", data.type, cut);
    }

    // One frame, in which the clip goes from one share of its length to another.
    static void Play(string clip, float from, float to)
    {
        animator.current = clip;
        animator.share = to;
        foreach (var each in Clip(clip).events.Where(each => each.time >= from && each.time < to))
            Call(receiver, each.functionName, each.stringParameter);
        Call(receiver, "LateUpdate");
    }

    static ModelImporterClipAnimation Clip(string name) { return importer.clipAnimations.Single(clip => clip.name == name); }

    static void Call(object target, string method, params object[] values)
    {
        target.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Invoke(target, values);
    }

    static void Print(params object[] fields) { Console.WriteLine(string.Join("\t", fields)); }
}
