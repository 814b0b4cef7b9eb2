<?php

return [
    'email' => 'The :attribute is not an email address.',
    'max' => ['string' => 'The :attribute can have :max characters at most.'],
    'required' => 'The :attribute is required.',
    'string' => 'The :attribute must be text.',
    'unique' => 'The :attribute has already been taken.',
];
