<?php

use App\Vendor;
use Illuminate\Database\Eloquent\Collection;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Route;

Route::get('vendors', fn (): Collection => Vendor::orderBy('name')->get());

Route::post('vendors', function (Request $request): Vendor {
    $fields = $request->validate([
        'name' => 'required|string|max:120',
        'email' => 'nullable|email|unique:vendors',
        'phone' => 'nullable|string|max:30',
        'location' => 'nullable|string|max:120',
    ]);

    return Vendor::create($fields + ['created_by' => $request->header('X-On-Behalf-Of')]);
});
