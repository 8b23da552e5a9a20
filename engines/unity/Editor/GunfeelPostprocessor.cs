using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Gunfeel
{
    /// <summary>Sets up each FBX that has a NAME.unity.json beside it.</summary>
    public class GunfeelPostprocessor : AssetPostprocessor
    {
        const string Receiver = nameof(GunfeelReceiver.OnGunfeelCue);

        readonly Dictionary<string, AnimationClip> imported = new Dictionary<string, AnimationClip>();
        GunfeelExport export;

        public override uint GetVersion() { return 2; }

        void OnPreprocessModel()
        {
            imported.Clear();
            export = Read();
            if (export == null) return;
            var importer = (ModelImporter)assetImporter;
            // Either would flatten a jitter, or clip the peak of a kick that falls between two frames.
            importer.animationCompression = ModelImporterAnimationCompression.Off;
            importer.resampleCurves = false;
            if (export.HasRootMotion && string.IsNullOrEmpty(importer.motionNodeName))
                importer.motionNodeName = export.root;
            if (!importer.importSettingsMissing) return;
            importer.animationType = ModelImporterAnimationType.Generic;
            importer.avatarSetup = ModelImporterAvatarSetup.CreateFromThisModel;
            importer.preserveHierarchy = true;
        }

        void OnPreprocessAnimation()
        {
            if (export == null) return;
            var importer = (ModelImporter)assetImporter;
            var takes = importer.defaultClipAnimations;
            // The user's masks, events and slices stay, as long as their take does.
            var kept = importer.clipAnimations.Where(old => takes.Any(t => t.takeName == old.takeName)).ToList();
            foreach (var take in takes)
            {
                var clip = export.Find(take.takeName);
                if (clip == null) continue;
                var settings = kept.Find(old => old.name == clip.name);
                if (settings == null) kept.Add(settings = take);
                Apply(clip, take, settings);
            }
            importer.clipAnimations = kept.ToArray();
        }

        void OnPostprocessAnimation(GameObject root, AnimationClip arrived)
        {
            if (export == null) return;
            imported[arrived.name] = arrived;
            foreach (var clip in export.clips.Where(each => each.RestsElsewhere))
            {
                if (!imported.ContainsKey(clip.name) || !imported.ContainsKey(clip.restClip)) continue;
                var time = (float)clip.restTime;
                AnimationUtility.SetAdditiveReferencePose(imported[clip.name], imported[clip.restClip], time);
            }
        }

        void OnPostprocessModel(GameObject root)
        {
            if (export == null) return;
            root.AddComponent<GunfeelReceiver>();
            var animator = root.GetComponent<Animator>();
            if (export.HasRootMotion && animator != null) animator.applyRootMotion = true;
        }

        static void Apply(GunfeelClip clip, ModelImporterClipAnimation take, ModelImporterClipAnimation settings)
        {
            settings.name = clip.name;
            settings.firstFrame = take.firstFrame;
            settings.lastFrame = take.lastFrame;
            settings.loopTime = clip.loop;
            settings.hasAdditiveReferencePose = clip.RestsInItself;
            if (clip.RestsInItself)
                settings.additiveReferencePoseFrame = clip.RestFrame(take.firstFrame, take.lastFrame);
            var own = (settings.events ?? new AnimationEvent[0]).Where(old => old.functionName != Receiver);
            settings.events = clip.Cues().Select(ToUnity).Concat(own).OrderBy(each => each.time).ToArray();
        }

        // In an importer's settings, an event's time runs from 0 to 1.
        static AnimationEvent ToUnity(GunfeelCue cue)
        {
            var json = JsonUtility.ToJson(cue);
            return new AnimationEvent { time = cue.share, functionName = Receiver, stringParameter = json };
        }

        GunfeelExport Read()
        {
            var path = GunfeelExport.PathFor(assetPath);
            if (path == null) return null;
            context.DependsOnSourceAsset(path);
            if (!File.Exists(path)) return null;
            var cause = $"it is not a gunfeel file of format {GunfeelExport.Format}";
            try
            {
                var found = JsonUtility.FromJson<GunfeelExport>(File.ReadAllText(path));
                if (found != null && found.IsReadable) return found;
            }
            catch (ArgumentException)
            {
                cause = "it is not valid JSON";
            }
            Debug.LogError($"{path}: {cause}, so the clips have no events. Export it again.");
            return null;
        }
    }
}
