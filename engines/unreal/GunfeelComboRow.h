// The row of NAME.datatable.csv. Copy this file into a module of your game.

#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "GunfeelComboRow.generated.h"

/** One way into a clip. Times are seconds of FromClip, or -1 where there is none. */
USTRUCT(BlueprintType)
struct FGunfeelComboRow : public FTableRowBase
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FName Weapon;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FName FromClip;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FName ToClip;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FName Command;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FText Input;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") FName Kind;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") int32 Charge = 0;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") TArray<FName> StartedBy;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") float BufferTime = -1.f;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") float OpenTime = -1.f;
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") float CloseTime = -1.f;
	/** Conditions that must all hold. Of the rows that fit, the one with the most is taken. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") TArray<FString> When;
	/** How far ToClip's root motion travels over the ground, in metres. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Gunfeel") float RootDistance = 0.f;
};
