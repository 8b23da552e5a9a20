// The few Unity declarations that engines/unity uses, as Unity's scripting reference gives them.
// They let its scripts compile and run here. They are not Unity, and prove nothing about its importer.

using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.Serialization.Json;
using System.Text;

namespace UnityEngine
{
    public class MonoBehaviour
    {
        public object beside;
        public T GetComponent<T>() { return (T)beside; }
    }

    public class GameObject
    {
        public List<object> components = new List<object>();
        public T AddComponent<T>() where T : new() { var made = new T(); components.Add(made); return made; }
        public Animator animator;
        public T GetComponent<T>() where T : class { return animator as T; }
    }

    public class AnimationClip { public string name; }
    public class AnimationEvent { public float time; public string functionName, stringParameter; }
    public struct AnimatorClipInfo { public AnimationClip clip; }
    public struct AnimatorStateInfo { public bool loop; public float normalizedTime; }

    public class Animator
    {
        public object runtimeAnimatorController = new object();
        public int layerCount = 1;
        public bool applyRootMotion;
        public string current, next;
        public float share;

        public bool IsInTransition(int layer) { return next != null; }
        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layer) { return new AnimatorStateInfo { normalizedTime = share }; }
        public AnimatorStateInfo GetNextAnimatorStateInfo(int layer) { return new AnimatorStateInfo(); }
        public void GetCurrentAnimatorClipInfo(int layer, List<AnimatorClipInfo> clips) { Fill(clips, current); }
        public void GetNextAnimatorClipInfo(int layer, List<AnimatorClipInfo> clips) { Fill(clips, next); }

        static void Fill(List<AnimatorClipInfo> clips, string name)
        {
            clips.Clear();
            clips.Add(new AnimatorClipInfo { clip = new AnimationClip { name = name } });
        }
    }

    public static class Debug
    {
        public static List<string> errors = new List<string>();
        public static void LogError(object message) { errors.Add(message.ToString()); }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            try { return (T)new DataContractJsonSerializer(typeof(T)).ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(json))); }
            catch (Exception error) { throw new ArgumentException("JSON parse error", error); }
        }

        public static string ToJson(object value)
        {
            var stream = new MemoryStream();
            new DataContractJsonSerializer(value.GetType()).WriteObject(stream, value);
            return Encoding.UTF8.GetString(stream.ToArray());
        }
    }
}

namespace UnityEditor
{
    using UnityEngine;

    public enum ModelImporterAnimationCompression { Optimal, Off }
    public enum ModelImporterAnimationType { Human, Generic }
    public enum ModelImporterAvatarSetup { NoAvatar, CreateFromThisModel }

    public class ModelImporterClipAnimation
    {
        public string name, takeName;
        public float firstFrame, lastFrame, additiveReferencePoseFrame;
        public bool loopTime, hasAdditiveReferencePose;
        public AnimationEvent[] events;
    }

    public class ModelImporter
    {
        public ModelImporterAnimationCompression animationCompression;
        public ModelImporterAnimationType animationType;
        public ModelImporterAvatarSetup avatarSetup;
        public bool resampleCurves = true, importSettingsMissing = true, preserveHierarchy;
        public string motionNodeName = "";
        public ModelImporterClipAnimation[] defaultClipAnimations, clipAnimations = { };
    }

    public class AssetImportContext { public void DependsOnSourceAsset(string path) { } }

    public class AssetPostprocessor
    {
        public string assetPath;
        public object assetImporter;
        public AssetImportContext context = new AssetImportContext();
        public virtual uint GetVersion() { return 0; }
    }

    public static class AnimationUtility
    {
        public static SortedSet<string> references = new SortedSet<string>();

        public static void SetAdditiveReferencePose(AnimationClip clip, AnimationClip reference, float time)
        {
            references.Add($"{clip.name}\t{reference.name}\t{time}");
        }
    }
}
